BEGIN TRANSACTION;
CREATE TABLE "auth_group" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(150) NOT NULL UNIQUE);
CREATE TABLE "auth_group_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "auth_permission" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "content_type_id" integer NOT NULL REFERENCES "django_content_type" ("id") DEFERRABLE INITIALLY DEFERRED, "codename" varchar(100) NOT NULL, "name" varchar(255) NOT NULL);
INSERT INTO "auth_permission" VALUES(1,1,'add_permission','Can add permission');
INSERT INTO "auth_permission" VALUES(2,1,'change_permission','Can change permission');
INSERT INTO "auth_permission" VALUES(3,1,'delete_permission','Can delete permission');
INSERT INTO "auth_permission" VALUES(4,1,'view_permission','Can view permission');
INSERT INTO "auth_permission" VALUES(5,2,'add_group','Can add group');
INSERT INTO "auth_permission" VALUES(6,2,'change_group','Can change group');
INSERT INTO "auth_permission" VALUES(7,2,'delete_group','Can delete group');
INSERT INTO "auth_permission" VALUES(8,2,'view_group','Can view group');
INSERT INTO "auth_permission" VALUES(9,3,'add_contenttype','Can add content type');
INSERT INTO "auth_permission" VALUES(10,3,'change_contenttype','Can change content type');
INSERT INTO "auth_permission" VALUES(11,3,'delete_contenttype','Can delete content type');
INSERT INTO "auth_permission" VALUES(12,3,'view_contenttype','Can view content type');
INSERT INTO "auth_permission" VALUES(13,4,'add_session','Can add session');
INSERT INTO "auth_permission" VALUES(14,4,'change_session','Can change session');
INSERT INTO "auth_permission" VALUES(15,4,'delete_session','Can delete session');
INSERT INTO "auth_permission" VALUES(16,4,'view_session','Can view session');
INSERT INTO "auth_permission" VALUES(17,5,'add_accessattempt','Can add access attempt');
INSERT INTO "auth_permission" VALUES(18,5,'change_accessattempt','Can change access attempt');
INSERT INTO "auth_permission" VALUES(19,5,'delete_accessattempt','Can delete access attempt');
INSERT INTO "auth_permission" VALUES(20,5,'view_accessattempt','Can view access attempt');
INSERT INTO "auth_permission" VALUES(21,6,'add_accesslog','Can add access log');
INSERT INTO "auth_permission" VALUES(22,6,'change_accesslog','Can change access log');
INSERT INTO "auth_permission" VALUES(23,6,'delete_accesslog','Can delete access log');
INSERT INTO "auth_permission" VALUES(24,6,'view_accesslog','Can view access log');
INSERT INTO "auth_permission" VALUES(25,7,'add_accessfailurelog','Can add access failure');
INSERT INTO "auth_permission" VALUES(26,7,'change_accessfailurelog','Can change access failure');
INSERT INTO "auth_permission" VALUES(27,7,'delete_accessfailurelog','Can delete access failure');
INSERT INTO "auth_permission" VALUES(28,7,'view_accessfailurelog','Can view access failure');
INSERT INTO "auth_permission" VALUES(29,8,'add_accessattemptexpiration','Can add access attempt expiration');
INSERT INTO "auth_permission" VALUES(30,8,'change_accessattemptexpiration','Can change access attempt expiration');
INSERT INTO "auth_permission" VALUES(31,8,'delete_accessattemptexpiration','Can delete access attempt expiration');
INSERT INTO "auth_permission" VALUES(32,8,'view_accessattemptexpiration','Can view access attempt expiration');
INSERT INTO "auth_permission" VALUES(33,9,'add_mark','Can add mark');
INSERT INTO "auth_permission" VALUES(34,9,'change_mark','Can change mark');
INSERT INTO "auth_permission" VALUES(35,9,'delete_mark','Can delete mark');
INSERT INTO "auth_permission" VALUES(36,9,'view_mark','Can view mark');
INSERT INTO "auth_permission" VALUES(37,10,'add_workerseen','Can add worker seen');
INSERT INTO "auth_permission" VALUES(38,10,'change_workerseen','Can change worker seen');
INSERT INTO "auth_permission" VALUES(39,10,'delete_workerseen','Can delete worker seen');
INSERT INTO "auth_permission" VALUES(40,10,'view_workerseen','Can view worker seen');
INSERT INTO "auth_permission" VALUES(41,11,'add_user','Can add user');
INSERT INTO "auth_permission" VALUES(42,11,'change_user','Can change user');
INSERT INTO "auth_permission" VALUES(43,11,'delete_user','Can delete user');
INSERT INTO "auth_permission" VALUES(44,11,'view_user','Can view user');
INSERT INTO "auth_permission" VALUES(45,12,'add_auditevent','Can add audit event');
INSERT INTO "auth_permission" VALUES(46,12,'change_auditevent','Can change audit event');
INSERT INTO "auth_permission" VALUES(47,12,'delete_auditevent','Can delete audit event');
INSERT INTO "auth_permission" VALUES(48,12,'view_auditevent','Can view audit event');
INSERT INTO "auth_permission" VALUES(49,13,'add_event','Can add event');
INSERT INTO "auth_permission" VALUES(50,13,'change_event','Can change event');
INSERT INTO "auth_permission" VALUES(51,13,'delete_event','Can delete event');
INSERT INTO "auth_permission" VALUES(52,13,'view_event','Can view event');
INSERT INTO "auth_permission" VALUES(53,14,'add_token','Can add token');
INSERT INTO "auth_permission" VALUES(54,14,'change_token','Can change token');
INSERT INTO "auth_permission" VALUES(55,14,'delete_token','Can delete token');
INSERT INTO "auth_permission" VALUES(56,14,'view_token','Can view token');
INSERT INTO "auth_permission" VALUES(57,15,'add_rubric','Can add rubric');
INSERT INTO "auth_permission" VALUES(58,15,'change_rubric','Can change rubric');
INSERT INTO "auth_permission" VALUES(59,15,'delete_rubric','Can delete rubric');
INSERT INTO "auth_permission" VALUES(60,15,'view_rubric','Can view rubric');
INSERT INTO "auth_permission" VALUES(61,16,'add_rubricversion','Can add rubric version');
INSERT INTO "auth_permission" VALUES(62,16,'change_rubricversion','Can change rubric version');
INSERT INTO "auth_permission" VALUES(63,16,'delete_rubricversion','Can delete rubric version');
INSERT INTO "auth_permission" VALUES(64,16,'view_rubricversion','Can view rubric version');
INSERT INTO "auth_permission" VALUES(65,17,'add_run','Can add run');
INSERT INTO "auth_permission" VALUES(66,17,'change_run','Can change run');
INSERT INTO "auth_permission" VALUES(67,17,'delete_run','Can delete run');
INSERT INTO "auth_permission" VALUES(68,17,'view_run','Can view run');
INSERT INTO "auth_permission" VALUES(69,18,'add_batch','Can add batch');
INSERT INTO "auth_permission" VALUES(70,18,'change_batch','Can change batch');
INSERT INTO "auth_permission" VALUES(71,18,'delete_batch','Can delete batch');
INSERT INTO "auth_permission" VALUES(72,18,'view_batch','Can view batch');
INSERT INTO "auth_permission" VALUES(73,19,'add_runtexts','Can add run texts');
INSERT INTO "auth_permission" VALUES(74,19,'change_runtexts','Can change run texts');
INSERT INTO "auth_permission" VALUES(75,19,'delete_runtexts','Can delete run texts');
INSERT INTO "auth_permission" VALUES(76,19,'view_runtexts','Can view run texts');
INSERT INTO "auth_permission" VALUES(77,20,'add_round','Can add round');
INSERT INTO "auth_permission" VALUES(78,20,'change_round','Can change round');
INSERT INTO "auth_permission" VALUES(79,20,'delete_round','Can delete round');
INSERT INTO "auth_permission" VALUES(80,20,'view_round','Can view round');
INSERT INTO "auth_permission" VALUES(81,21,'add_result','Can add result');
INSERT INTO "auth_permission" VALUES(82,21,'change_result','Can change result');
INSERT INTO "auth_permission" VALUES(83,21,'delete_result','Can delete result');
INSERT INTO "auth_permission" VALUES(84,21,'view_result','Can view result');
INSERT INTO "auth_permission" VALUES(85,22,'add_modelcall','Can add model call');
INSERT INTO "auth_permission" VALUES(86,22,'change_modelcall','Can change model call');
INSERT INTO "auth_permission" VALUES(87,22,'delete_modelcall','Can delete model call');
INSERT INTO "auth_permission" VALUES(88,22,'view_modelcall','Can view model call');
INSERT INTO "auth_permission" VALUES(89,23,'add_idempotencykey','Can add idempotency key');
INSERT INTO "auth_permission" VALUES(90,23,'change_idempotencykey','Can change idempotency key');
INSERT INTO "auth_permission" VALUES(91,23,'delete_idempotencykey','Can delete idempotency key');
INSERT INTO "auth_permission" VALUES(92,23,'view_idempotencykey','Can view idempotency key');
INSERT INTO "auth_permission" VALUES(93,24,'add_finding','Can add finding');
INSERT INTO "auth_permission" VALUES(94,24,'change_finding','Can change finding');
INSERT INTO "auth_permission" VALUES(95,24,'delete_finding','Can delete finding');
INSERT INTO "auth_permission" VALUES(96,24,'view_finding','Can view finding');
INSERT INTO "auth_permission" VALUES(97,25,'add_tag','Can add tag');
INSERT INTO "auth_permission" VALUES(98,25,'change_tag','Can change tag');
INSERT INTO "auth_permission" VALUES(99,25,'delete_tag','Can delete tag');
INSERT INTO "auth_permission" VALUES(100,25,'view_tag','Can view tag');
INSERT INTO "auth_permission" VALUES(101,26,'add_dailyspend','Can add daily spend');
INSERT INTO "auth_permission" VALUES(102,26,'change_dailyspend','Can change daily spend');
INSERT INTO "auth_permission" VALUES(103,26,'delete_dailyspend','Can delete daily spend');
INSERT INTO "auth_permission" VALUES(104,26,'view_dailyspend','Can view daily spend');
INSERT INTO "auth_permission" VALUES(105,27,'add_decision','Can add decision');
INSERT INTO "auth_permission" VALUES(106,27,'change_decision','Can change decision');
INSERT INTO "auth_permission" VALUES(107,27,'delete_decision','Can delete decision');
INSERT INTO "auth_permission" VALUES(108,27,'view_decision','Can view decision');
INSERT INTO "auth_permission" VALUES(109,28,'add_escalation','Can add escalation');
INSERT INTO "auth_permission" VALUES(110,28,'change_escalation','Can change escalation');
INSERT INTO "auth_permission" VALUES(111,28,'delete_escalation','Can delete escalation');
INSERT INTO "auth_permission" VALUES(112,28,'view_escalation','Can view escalation');
INSERT INTO "auth_permission" VALUES(113,29,'add_label','Can add label');
INSERT INTO "auth_permission" VALUES(114,29,'change_label','Can change label');
INSERT INTO "auth_permission" VALUES(115,29,'delete_label','Can delete label');
INSERT INTO "auth_permission" VALUES(116,29,'view_label','Can view label');
INSERT INTO "auth_permission" VALUES(117,30,'add_savededit','Can add saved edit');
INSERT INTO "auth_permission" VALUES(118,30,'change_savededit','Can change saved edit');
INSERT INTO "auth_permission" VALUES(119,30,'delete_savededit','Can delete saved edit');
INSERT INTO "auth_permission" VALUES(120,30,'view_savededit','Can view saved edit');
INSERT INTO "auth_permission" VALUES(121,31,'add_skip','Can add skip');
INSERT INTO "auth_permission" VALUES(122,31,'change_skip','Can change skip');
INSERT INTO "auth_permission" VALUES(123,31,'delete_skip','Can delete skip');
INSERT INTO "auth_permission" VALUES(124,31,'view_skip','Can view skip');
INSERT INTO "auth_permission" VALUES(125,32,'add_webhook','Can add webhook');
INSERT INTO "auth_permission" VALUES(126,32,'change_webhook','Can change webhook');
INSERT INTO "auth_permission" VALUES(127,32,'delete_webhook','Can delete webhook');
INSERT INTO "auth_permission" VALUES(128,32,'view_webhook','Can view webhook');
INSERT INTO "auth_permission" VALUES(129,33,'add_delivery','Can add delivery');
INSERT INTO "auth_permission" VALUES(130,33,'change_delivery','Can change delivery');
INSERT INTO "auth_permission" VALUES(131,33,'delete_delivery','Can delete delivery');
INSERT INTO "auth_permission" VALUES(132,33,'view_delivery','Can view delivery');
INSERT INTO "auth_permission" VALUES(133,34,'add_attempt','Can add attempt');
INSERT INTO "auth_permission" VALUES(134,34,'change_attempt','Can change attempt');
INSERT INTO "auth_permission" VALUES(135,34,'delete_attempt','Can delete attempt');
INSERT INTO "auth_permission" VALUES(136,34,'view_attempt','Can view attempt');
INSERT INTO "auth_permission" VALUES(137,35,'add_watch','Can add watch');
INSERT INTO "auth_permission" VALUES(138,35,'change_watch','Can change watch');
INSERT INTO "auth_permission" VALUES(139,35,'delete_watch','Can delete watch');
INSERT INTO "auth_permission" VALUES(140,35,'view_watch','Can view watch');
INSERT INTO "auth_permission" VALUES(141,36,'add_alert','Can add alert');
INSERT INTO "auth_permission" VALUES(142,36,'change_alert','Can change alert');
INSERT INTO "auth_permission" VALUES(143,36,'delete_alert','Can delete alert');
INSERT INTO "auth_permission" VALUES(144,36,'view_alert','Can view alert');
INSERT INTO "auth_permission" VALUES(145,37,'add_entry','Can add entry');
INSERT INTO "auth_permission" VALUES(146,37,'change_entry','Can change entry');
INSERT INTO "auth_permission" VALUES(147,37,'delete_entry','Can delete entry');
INSERT INTO "auth_permission" VALUES(148,37,'view_entry','Can view entry');
INSERT INTO "auth_permission" VALUES(149,38,'add_rollup','Can add rollup');
INSERT INTO "auth_permission" VALUES(150,38,'change_rollup','Can change rollup');
INSERT INTO "auth_permission" VALUES(151,38,'delete_rollup','Can delete rollup');
INSERT INTO "auth_permission" VALUES(152,38,'view_rollup','Can view rollup');
CREATE TABLE "axes_accessattempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "get_data" text NOT NULL, "post_data" text NOT NULL, "failures_since_start" integer unsigned NOT NULL CHECK ("failures_since_start" >= 0));
CREATE TABLE "axes_accessattemptexpiration" ("access_attempt_id" integer NOT NULL PRIMARY KEY REFERENCES "axes_accessattempt" ("id") DEFERRABLE INITIALLY DEFERRED, "expires_at" datetime NOT NULL);
CREATE TABLE "axes_accessfailurelog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "locked_out" bool NOT NULL);
CREATE TABLE "axes_accesslog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "logout_time" datetime NULL, "session_hash" varchar(64) NOT NULL);
CREATE TABLE "core_auditevent" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "action" varchar(40) NOT NULL, "run_id" bigint NULL, "decision_id" bigint NULL, "subject" varchar(250) NOT NULL, "actor_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "core_auditevent" VALUES(1,'2026-12-25 15:45:06.321500','rubric.published',NULL,NULL,'invoice v1',NULL);
INSERT INTO "core_auditevent" VALUES(2,'2026-12-25 15:45:08.789194','rubric.published',NULL,NULL,'invoice v2',NULL);
INSERT INTO "core_auditevent" VALUES(3,'2026-12-25 15:45:11.232610','user.added',NULL,NULL,'root (admin)',NULL);
INSERT INTO "core_auditevent" VALUES(4,'2026-12-25 15:45:13.304342','token.added',NULL,NULL,'rl_qemEpp… for root',NULL);
INSERT INTO "core_auditevent" VALUES(5,'2026-12-25 15:45:16.669454','run.submitted',1,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(6,'2026-12-25 15:45:20.729315','run.submitted',2,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(7,'2026-12-25 15:45:20.826112','item.held',2,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(8,'2026-12-25 15:45:20.832559','run.seen',2,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(9,'2026-12-25 15:45:20.854019','item.edit',2,1,'',1);
INSERT INTO "core_auditevent" VALUES(10,'2026-12-25 15:45:20.875541','run.submitted',3,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(11,'2026-12-25 15:45:20.970204','item.held',3,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(12,'2026-12-25 15:45:20.975892','run.seen',3,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(13,'2026-12-25 15:45:20.997833','item.approve',3,2,'',1);
INSERT INTO "core_auditevent" VALUES(14,'2026-12-25 15:45:21.019141','run.submitted',4,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(15,'2026-12-25 15:45:21.188328','item.held',4,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(16,'2026-12-25 15:45:21.193954','run.seen',4,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(17,'2026-12-25 15:45:21.217300','item.reject',4,3,'',1);
INSERT INTO "core_auditevent" VALUES(18,'2026-12-25 15:45:21.241272','run.submitted',5,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(19,'2026-12-25 15:45:21.417301','item.held',5,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(20,'2026-12-25 15:45:21.422779','run.seen',5,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(21,'2026-12-25 15:45:21.446928','item.send_back',5,4,'',1);
INSERT INTO "core_auditevent" VALUES(22,'2026-12-25 15:45:21.635101','run.submitted',6,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(23,'2026-12-25 15:45:21.841305','run.submitted',7,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(24,'2026-12-25 15:45:22.009781','finding.marked_wrong',7,NULL,'total',1);
INSERT INTO "core_auditevent" VALUES(25,'2026-12-25 15:45:22.014227','run.seen',7,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(26,'2026-12-25 15:45:24.625645','run.submitted',8,NULL,'',1);
CREATE TABLE "core_event" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL, "type" varchar(20) NOT NULL, "run_id" bigint NOT NULL, "at" datetime NOT NULL, "state" text NOT NULL, "addressed" bool NOT NULL);
INSERT INTO "core_event" VALUES(1,'27b1d0d6ee7847bfb4a73fe50437bfbf','run.passed',1,'2026-12-25 15:45:20.671844','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 2}',1);
INSERT INTO "core_event" VALUES(2,'fdc8d7a3c3d144b4bf2736947faed230','run.escalated',2,'2026-12-25 15:45:20.796608','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1);
INSERT INTO "core_event" VALUES(3,'225d2e6c336640d0a0de4d737879a10e','run.approved',2,'2026-12-25 15:45:20.860125','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1);
INSERT INTO "core_event" VALUES(4,'dde36ede19e34c38a513107ceaf18dbf','run.escalated',3,'2026-12-25 15:45:20.917473','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1);
INSERT INTO "core_event" VALUES(5,'aa88697f84194e14a2443d0f2fb7cf46','run.approved',3,'2026-12-25 15:45:21.002975','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1);
INSERT INTO "core_event" VALUES(6,'555e1adcd9bd4046ad9e6fb28ebda6dc','run.escalated',4,'2026-12-25 15:45:21.113483','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1);
INSERT INTO "core_event" VALUES(7,'19a195defae9456380af53de735f3a63','run.rejected',4,'2026-12-25 15:45:21.221851','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1);
INSERT INTO "core_event" VALUES(8,'d100689c8ce84511bc4ae0fe03608ebc','run.escalated',5,'2026-12-25 15:45:21.333389','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1);
INSERT INTO "core_event" VALUES(9,'6b5668ab1b5e408cbd3b8f5694cbbbf3','run.passed',5,'2026-12-25 15:45:21.569863','{"attempt": 2, "stop_reason": "passed", "stuck_at": "", "best_round": 3}',1);
INSERT INTO "core_event" VALUES(10,'91ea8bd9f0cb457aa67c9c815fbf90b9','run.passed',6,'2026-12-25 15:45:21.779570','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 1}',1);
INSERT INTO "core_event" VALUES(11,'f4007b7f7f1c404eb5dc5d1cc95f9d7e','run.escalated',7,'2026-12-25 15:45:21.959018','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1);
CREATE TABLE "core_mark" ("name" varchar(50) NOT NULL PRIMARY KEY, "at" datetime NOT NULL, "number" bigint NOT NULL);
INSERT INTO "core_mark" VALUES('tally','2026-12-25 15:45:21.368335',0);
CREATE TABLE "core_token" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL UNIQUE, "hint" varchar(12) NOT NULL, "created_at" datetime NOT NULL, "revoked_at" datetime NULL, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "core_token" VALUES(1,'f44e386bf4df73f65f2f1ddf04cf15684e73ae2eae181e58ecafca9d0165c3e3','rl_qemEpp','2026-12-25 15:45:13.303712',NULL,1);
CREATE TABLE "core_user" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "password" varchar(128) NOT NULL, "last_login" datetime NULL, "is_superuser" bool NOT NULL, "username" varchar(150) NOT NULL UNIQUE, "first_name" varchar(150) NOT NULL, "last_name" varchar(150) NOT NULL, "email" varchar(254) NOT NULL, "is_staff" bool NOT NULL, "is_active" bool NOT NULL, "date_joined" datetime NOT NULL, "role" varchar(10) NOT NULL);
INSERT INTO "core_user" VALUES(1,'pbkdf2_sha256$1000000$NejzT6BZo7lIXCLAF5uXdK$OgnskpBdI+hR5aMEA+i261XjbhkhOF+uS2s6+X0Tqck=',NULL,0,'root','','','',0,1,'2026-12-25 15:45:10.901059','admin');
CREATE TABLE "core_user_groups" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "core_user_user_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "core_workerseen" ("name" varchar(200) NOT NULL PRIMARY KEY, "at" datetime NOT NULL, "busy" integer unsigned NOT NULL CHECK ("busy" >= 0), "threads" integer unsigned NOT NULL CHECK ("threads" >= 0));
CREATE TABLE "delivery_attempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "seconds" real NOT NULL, "succeeded" bool NOT NULL, "outcome" varchar(300) NOT NULL, "delivery_id" bigint NOT NULL REFERENCES "delivery_delivery" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "delivery_delivery" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL, "channel" varchar(10) NOT NULL, "notice" text NULL, "state" varchar(10) NOT NULL, "tries" integer unsigned NOT NULL CHECK ("tries" >= 0), "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "not_before" datetime NOT NULL, "created_at" datetime NOT NULL, "event_id" bigint NULL REFERENCES "core_event" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "webhook_id" bigint NULL REFERENCES "delivery_webhook" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "delivery_webhook" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "url" varchar(2000) NOT NULL, "secret" varchar(100) NOT NULL, "created_at" datetime NOT NULL, "removed_at" datetime NULL);
CREATE TABLE "django_content_type" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app_label" varchar(100) NOT NULL, "model" varchar(100) NOT NULL);
INSERT INTO "django_content_type" VALUES(1,'auth','permission');
INSERT INTO "django_content_type" VALUES(2,'auth','group');
INSERT INTO "django_content_type" VALUES(3,'contenttypes','contenttype');
INSERT INTO "django_content_type" VALUES(4,'sessions','session');
INSERT INTO "django_content_type" VALUES(5,'axes','accessattempt');
INSERT INTO "django_content_type" VALUES(6,'axes','accesslog');
INSERT INTO "django_content_type" VALUES(7,'axes','accessfailurelog');
INSERT INTO "django_content_type" VALUES(8,'axes','accessattemptexpiration');
INSERT INTO "django_content_type" VALUES(9,'core','mark');
INSERT INTO "django_content_type" VALUES(10,'core','workerseen');
INSERT INTO "django_content_type" VALUES(11,'core','user');
INSERT INTO "django_content_type" VALUES(12,'core','auditevent');
INSERT INTO "django_content_type" VALUES(13,'core','event');
INSERT INTO "django_content_type" VALUES(14,'core','token');
INSERT INTO "django_content_type" VALUES(15,'rubrics','rubric');
INSERT INTO "django_content_type" VALUES(16,'rubrics','rubricversion');
INSERT INTO "django_content_type" VALUES(17,'runs','run');
INSERT INTO "django_content_type" VALUES(18,'runs','batch');
INSERT INTO "django_content_type" VALUES(19,'runs','runtexts');
INSERT INTO "django_content_type" VALUES(20,'runs','round');
INSERT INTO "django_content_type" VALUES(21,'runs','result');
INSERT INTO "django_content_type" VALUES(22,'runs','modelcall');
INSERT INTO "django_content_type" VALUES(23,'runs','idempotencykey');
INSERT INTO "django_content_type" VALUES(24,'runs','finding');
INSERT INTO "django_content_type" VALUES(25,'runs','tag');
INSERT INTO "django_content_type" VALUES(26,'runs','dailyspend');
INSERT INTO "django_content_type" VALUES(27,'escalations','decision');
INSERT INTO "django_content_type" VALUES(28,'escalations','escalation');
INSERT INTO "django_content_type" VALUES(29,'escalations','label');
INSERT INTO "django_content_type" VALUES(30,'escalations','savededit');
INSERT INTO "django_content_type" VALUES(31,'escalations','skip');
INSERT INTO "django_content_type" VALUES(32,'delivery','webhook');
INSERT INTO "django_content_type" VALUES(33,'delivery','delivery');
INSERT INTO "django_content_type" VALUES(34,'delivery','attempt');
INSERT INTO "django_content_type" VALUES(35,'trends','watch');
INSERT INTO "django_content_type" VALUES(36,'trends','alert');
INSERT INTO "django_content_type" VALUES(37,'trends','entry');
INSERT INTO "django_content_type" VALUES(38,'trends','rollup');
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'contenttypes','0001_initial','2026-12-25 15:45:04.926055');
INSERT INTO "django_migrations" VALUES(2,'contenttypes','0002_remove_content_type_name','2026-12-25 15:45:04.932233');
INSERT INTO "django_migrations" VALUES(3,'auth','0001_initial','2026-12-25 15:45:04.942482');
INSERT INTO "django_migrations" VALUES(4,'auth','0002_alter_permission_name_max_length','2026-12-25 15:45:04.947946');
INSERT INTO "django_migrations" VALUES(5,'auth','0003_alter_user_email_max_length','2026-12-25 15:45:04.954253');
INSERT INTO "django_migrations" VALUES(6,'auth','0004_alter_user_username_opts','2026-12-25 15:45:04.958325');
INSERT INTO "django_migrations" VALUES(7,'auth','0005_alter_user_last_login_null','2026-12-25 15:45:04.962277');
INSERT INTO "django_migrations" VALUES(8,'auth','0006_require_contenttypes_0002','2026-12-25 15:45:04.963265');
INSERT INTO "django_migrations" VALUES(9,'auth','0007_alter_validators_add_error_messages','2026-12-25 15:45:04.967030');
INSERT INTO "django_migrations" VALUES(10,'auth','0008_alter_user_username_max_length','2026-12-25 15:45:04.970800');
INSERT INTO "django_migrations" VALUES(11,'auth','0009_alter_user_last_name_max_length','2026-12-25 15:45:04.974530');
INSERT INTO "django_migrations" VALUES(12,'auth','0010_alter_group_name_max_length','2026-12-25 15:45:04.979233');
INSERT INTO "django_migrations" VALUES(13,'auth','0011_update_proxy_permissions','2026-12-25 15:45:04.983216');
INSERT INTO "django_migrations" VALUES(14,'auth','0012_alter_user_first_name_max_length','2026-12-25 15:45:04.986959');
INSERT INTO "django_migrations" VALUES(15,'axes','0001_initial','2026-12-25 15:45:04.990599');
INSERT INTO "django_migrations" VALUES(16,'axes','0002_auto_20151217_2044','2026-12-25 15:45:05.017192');
INSERT INTO "django_migrations" VALUES(17,'axes','0003_auto_20160322_0929','2026-12-25 15:45:05.027368');
INSERT INTO "django_migrations" VALUES(18,'axes','0004_auto_20181024_1538','2026-12-25 15:45:05.049430');
INSERT INTO "django_migrations" VALUES(19,'axes','0005_remove_accessattempt_trusted','2026-12-25 15:45:05.063608');
INSERT INTO "django_migrations" VALUES(20,'axes','0006_remove_accesslog_trusted','2026-12-25 15:45:05.076745');
INSERT INTO "django_migrations" VALUES(21,'axes','0007_alter_accessattempt_unique_together','2026-12-25 15:45:05.093901');
INSERT INTO "django_migrations" VALUES(22,'axes','0008_accessfailurelog','2026-12-25 15:45:05.107465');
INSERT INTO "django_migrations" VALUES(23,'axes','0009_add_session_hash','2026-12-25 15:45:05.115223');
INSERT INTO "django_migrations" VALUES(24,'axes','0010_accessattemptexpiration','2026-12-25 15:45:05.122960');
INSERT INTO "django_migrations" VALUES(25,'core','0001_initial','2026-12-25 15:45:05.171573');
INSERT INTO "django_migrations" VALUES(26,'rubrics','0001_initial','2026-12-25 15:45:05.265923');
INSERT INTO "django_migrations" VALUES(27,'runs','0001_initial','2026-12-25 15:45:05.560757');
INSERT INTO "django_migrations" VALUES(28,'delivery','0001_initial','2026-12-25 15:45:05.626325');
INSERT INTO "django_migrations" VALUES(29,'escalations','0001_initial','2026-12-25 15:45:05.995994');
INSERT INTO "django_migrations" VALUES(30,'sessions','0001_initial','2026-12-25 15:45:06.002945');
INSERT INTO "django_migrations" VALUES(31,'trends','0001_initial','2026-12-25 15:45:06.159173');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
CREATE TABLE "escalations_decision" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "action" varchar(10) NOT NULL, "at" datetime NOT NULL, "commit_at" datetime NULL, "override" bool NOT NULL, "round" integer unsigned NULL CHECK ("round" >= 0), "unchanged" bool NOT NULL, "four_eyes" bool NOT NULL, "words_changed" integer unsigned NOT NULL CHECK ("words_changed" >= 0), "listed_reason" text NOT NULL, "reason" text NOT NULL, "text" text NULL, "input_patch" text NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "escalation_id" bigint NOT NULL UNIQUE REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "escalations_decision" VALUES(1,'edit','2026-12-25 15:45:20.852529',NULL,0,1,0,0,1,'','','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,1,2,1);
INSERT INTO "escalations_decision" VALUES(2,'approve','2026-12-25 15:45:20.996421',NULL,1,1,1,0,0,'','Agreed by phone','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',NULL,1,3,2);
INSERT INTO "escalations_decision" VALUES(3,'reject','2026-12-25 15:45:21.215857',NULL,0,1,1,0,0,'Duplicate','Duplicate','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',NULL,1,4,3);
INSERT INTO "escalations_decision" VALUES(4,'send_back','2026-12-25 15:45:21.443123',NULL,0,1,1,0,0,'','Add the date','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042','{"note": "x"}',1,5,4);
CREATE TABLE "escalations_escalation" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "kind" varchar(12) NOT NULL, "state" varchar(10) NOT NULL, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "held_by_rule" bool NOT NULL, "priority" integer NOT NULL, "opened_at" datetime NOT NULL, "due_at" datetime NOT NULL, "closed_at" datetime NULL, "held_until" datetime NULL, "assignee_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "edit_id" bigint NULL REFERENCES "escalations_decision" ("id") DEFERRABLE INITIALLY DEFERRED, "holder_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "escalations_escalation" VALUES(1,'review','closed',3,0,0,'2026-12-25 15:45:20.796958','2026-12-25 19:45:20.796752','2026-12-25 15:45:20.859326',NULL,NULL,NULL,NULL,1,2);
INSERT INTO "escalations_escalation" VALUES(2,'review','closed',3,0,0,'2026-12-25 15:45:20.917730','2026-12-25 19:45:20.917615','2026-12-25 15:45:21.002228',NULL,NULL,NULL,NULL,1,3);
INSERT INTO "escalations_escalation" VALUES(3,'review','closed',3,0,0,'2026-12-25 15:45:21.113698','2026-12-25 19:45:21.113614','2026-12-25 15:45:21.221183',NULL,NULL,NULL,NULL,1,4);
INSERT INTO "escalations_escalation" VALUES(4,'review','closed',3,0,0,'2026-12-25 15:45:21.333628','2026-12-25 19:45:21.333521','2026-12-25 15:45:21.451165',NULL,NULL,NULL,NULL,1,5);
INSERT INTO "escalations_escalation" VALUES(5,'review','open',1,0,0,'2026-12-25 15:45:21.959269','2026-12-25 19:45:21.959169',NULL,NULL,NULL,NULL,NULL,1,7);
CREATE TABLE "escalations_label" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "verdict" varchar(10) NOT NULL, "criterion" varchar(64) NOT NULL, "finding" integer unsigned NULL CHECK ("finding" >= 0), "detail" text NOT NULL, "at" datetime NOT NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "escalations_label" VALUES(1,1,'wrong','total',0,'','2026-12-25 15:45:22.009028',1,7);
CREATE TABLE "escalations_savededit" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NULL CHECK ("round" >= 0), "text" text NOT NULL, "escalation_id" bigint NOT NULL REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_saved_edit" UNIQUE ("escalation_id", "user_id"));
INSERT INTO "escalations_savededit" VALUES(1,1,'Half an edit',5,1);
CREATE TABLE "escalations_skip" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "escalation_id" bigint NOT NULL REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "rubrics_rubric" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "paused" bool NOT NULL, "daily_limit_usd" decimal NULL, "current_id" bigint NULL UNIQUE REFERENCES "rubrics_rubricversion" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "rubrics_rubric" VALUES(1,'invoice','Invoice',0,NULL,2);
CREATE TABLE "rubrics_rubric_reviewers" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "rubrics_rubricversion" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "note" varchar(500) NOT NULL, "published_at" datetime NOT NULL, "source" text NOT NULL, "author_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_version_per_number" UNIQUE ("rubric_id", "number"));
INSERT INTO "rubrics_rubricversion" VALUES(1,1,'','2026-12-25 15:45:06.318164','{
 "slug": "invoice",
 "name": "Invoice",
 "values": {
  "total": "sum([i.qty * i.unit_price for i in items])"
 },
 "criteria": [
  {
   "id": "total",
   "check": "states_amount",
   "value": "total"
  },
  {
   "id": "due_date",
   "check": "states_date",
   "value": "due_date"
  },
  {
   "id": "pay_link",
   "check": "contains",
   "value": "link"
  },
  {
   "id": "no_discount",
   "check": "forbids",
   "phrases": [
    "discount"
   ],
   "on_fail": "escalate"
  }
 ]
}',NULL,1);
INSERT INTO "rubrics_rubricversion" VALUES(2,2,'','2026-12-25 15:45:08.787768','{
 "slug": "invoice",
 "name": "Invoice",
 "values": {
  "total": "sum([i.qty * i.unit_price for i in items])"
 },
 "criteria": [
  {
   "id": "total",
   "check": "states_amount",
   "value": "total"
  },
  {
   "id": "due_date",
   "check": "states_date",
   "value": "due_date"
  },
  {
   "id": "pay_link",
   "check": "contains",
   "value": "link"
  },
  {
   "id": "no_discount",
   "check": "forbids",
   "phrases": [
    "discount"
   ],
   "on_fail": "escalate"
  },
  {
   "id": "tone",
   "judge": "The email is warm."
  }
 ],
 "writer": {
  "instructions": "Write an invoice email."
 },
 "loop": {
  "max_rounds": 2,
  "timeout_s": 600000
 },
 "judge": {
  "cross_review": true
 }
}',NULL,1);
CREATE TABLE "runs_batch" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "created_at" datetime NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "submitter_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "runs_dailyspend" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "day" date NOT NULL, "usd" decimal NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_spend_per_day" UNIQUE ("rubric_id", "day"));
CREATE TABLE "runs_finding" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "criterion" varchar(64) NOT NULL, "severity" varchar(10) NOT NULL, "refuted" bool NOT NULL, "start" integer unsigned NULL CHECK ("start" >= 0), "end" integer unsigned NULL CHECK ("end" >= 0), "detail" text NOT NULL, "fix" text NOT NULL, "field" text NULL, "replacement" text NULL, "quote" text NULL, "second_opinion" text NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_finding" VALUES(1,1,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,1);
INSERT INTO "runs_finding" VALUES(2,1,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,2);
INSERT INTO "runs_finding" VALUES(3,2,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,2);
INSERT INTO "runs_finding" VALUES(4,1,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,3);
INSERT INTO "runs_finding" VALUES(5,2,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,3);
INSERT INTO "runs_finding" VALUES(6,1,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,4);
INSERT INTO "runs_finding" VALUES(7,2,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,4);
INSERT INTO "runs_finding" VALUES(8,1,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,5);
INSERT INTO "runs_finding" VALUES(9,2,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,5);
INSERT INTO "runs_finding" VALUES(11,1,'tone','blocker',1,60,63,'curt','Soften.',NULL,NULL,'Pay','It is fine.',6);
INSERT INTO "runs_finding" VALUES(12,1,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,7);
INSERT INTO "runs_finding" VALUES(13,2,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,7);
INSERT INTO "runs_finding" VALUES(14,1,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,8);
CREATE TABLE "runs_idempotencykey" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(255) NOT NULL, "body_digest" varchar(64) NOT NULL, "batch_id" bigint NULL REFERENCES "runs_batch" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_use_per_key" UNIQUE ("user_id", "key"));
INSERT INTO "runs_idempotencykey" VALUES(1,'mended','44abe19598be0291000be5074732d85af7d465a903483c05929d9a81517ceb89',NULL,1,1);
INSERT INTO "runs_idempotencykey" VALUES(2,'edited','33608b2a83a1fe129883a37b9d5649241b6eb1cc29638e11d3c25fcb84dfdd24',NULL,1,2);
INSERT INTO "runs_idempotencykey" VALUES(3,'overridden','d94eb8e9ce4436a08fb74b7ae7ae86feb4f372e590e4d2ec127a3655a9414d27',NULL,1,3);
INSERT INTO "runs_idempotencykey" VALUES(4,'rejected','64b9d88bec1754097c5796f1f41011b93fa7aa06c71ad2e77f1ab9c0137b06c0',NULL,1,4);
INSERT INTO "runs_idempotencykey" VALUES(5,'sent-back','6daff7efdc587805d338bbcefb29aa28fdeda86155922e87b07435f7065e2201',NULL,1,5);
INSERT INTO "runs_idempotencykey" VALUES(6,'refuted','f642343527f5c50916d7574f01a4bde3154c4ba6b0dbcfab854e4134820c4922',NULL,1,6);
INSERT INTO "runs_idempotencykey" VALUES(7,'waiting','cd586e7713fc7d375955173fd825d289d19ad41acb64bfb4c2a04760ef9ff78a',NULL,1,7);
CREATE TABLE "runs_modelcall" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "role" varchar(20) NOT NULL, "model" varchar(200) NOT NULL, "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "round" integer unsigned NOT NULL CHECK ("round" >= 0), "input_tokens" integer unsigned NOT NULL CHECK ("input_tokens" >= 0), "output_tokens" integer unsigned NOT NULL CHECK ("output_tokens" >= 0), "cost_usd" decimal NULL, "usable" bool NOT NULL, "refused" bool NOT NULL, "recorded" bool NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_modelcall" VALUES(1,'2026-12-25 15:45:20.664324','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,1);
INSERT INTO "runs_modelcall" VALUES(2,'2026-12-25 15:45:20.670781','judge','claude-opus-5-6',1,2,60,40,0.00104,1,0,0,1);
INSERT INTO "runs_modelcall" VALUES(3,'2026-12-25 15:45:20.795665','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,2);
INSERT INTO "runs_modelcall" VALUES(4,'2026-12-25 15:45:20.916563','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,3);
INSERT INTO "runs_modelcall" VALUES(5,'2026-12-25 15:45:21.112653','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,4);
INSERT INTO "runs_modelcall" VALUES(6,'2026-12-25 15:45:21.332575','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,5);
INSERT INTO "runs_modelcall" VALUES(7,'2026-12-25 15:45:21.542859','writer','claude-sonnet-5-6',2,3,60,40,0.00052,1,0,0,5);
INSERT INTO "runs_modelcall" VALUES(8,'2026-12-25 15:45:21.568954','judge','claude-opus-5-6',2,3,60,40,0.00104,1,0,0,5);
INSERT INTO "runs_modelcall" VALUES(9,'2026-12-25 15:45:21.755533','judge','claude-opus-5-6',1,1,60,40,0.00104,1,0,0,6);
INSERT INTO "runs_modelcall" VALUES(10,'2026-12-25 15:45:21.774304','cross_reviewer','claude-opus-5-6',1,1,60,40,0.00104,1,0,0,6);
INSERT INTO "runs_modelcall" VALUES(11,'2026-12-25 15:45:21.958244','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,7);
CREATE TABLE "runs_result" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "criterion" varchar(64) NOT NULL, "severity" varchar(10) NOT NULL, "outcome" varchar(12) NOT NULL, "note" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_result" VALUES(1,1,'total','blocker','failed','',1);
INSERT INTO "runs_result" VALUES(2,1,'due_date','blocker','passed','',1);
INSERT INTO "runs_result" VALUES(3,1,'pay_link','blocker','passed','',1);
INSERT INTO "runs_result" VALUES(4,1,'no_discount','blocker','passed','',1);
INSERT INTO "runs_result" VALUES(5,1,'tone','blocker','not_reached','',1);
INSERT INTO "runs_result" VALUES(11,2,'total','blocker','passed','',1);
INSERT INTO "runs_result" VALUES(12,2,'due_date','blocker','passed','',1);
INSERT INTO "runs_result" VALUES(13,2,'pay_link','blocker','passed','',1);
INSERT INTO "runs_result" VALUES(14,2,'no_discount','blocker','passed','',1);
INSERT INTO "runs_result" VALUES(15,2,'tone','blocker','passed','Because.',1);
INSERT INTO "runs_result" VALUES(16,1,'total','blocker','failed','',2);
INSERT INTO "runs_result" VALUES(17,1,'due_date','blocker','passed','',2);
INSERT INTO "runs_result" VALUES(18,1,'pay_link','blocker','passed','',2);
INSERT INTO "runs_result" VALUES(19,1,'no_discount','blocker','passed','',2);
INSERT INTO "runs_result" VALUES(20,1,'tone','blocker','not_reached','',2);
INSERT INTO "runs_result" VALUES(21,2,'total','blocker','failed','',2);
INSERT INTO "runs_result" VALUES(22,2,'due_date','blocker','passed','',2);
INSERT INTO "runs_result" VALUES(23,2,'pay_link','blocker','passed','',2);
INSERT INTO "runs_result" VALUES(24,2,'no_discount','blocker','passed','',2);
INSERT INTO "runs_result" VALUES(25,2,'tone','blocker','not_reached','',2);
INSERT INTO "runs_result" VALUES(26,1,'total','blocker','passed','',3);
INSERT INTO "runs_result" VALUES(27,1,'due_date','blocker','failed','',3);
INSERT INTO "runs_result" VALUES(28,1,'pay_link','blocker','passed','',3);
INSERT INTO "runs_result" VALUES(29,1,'no_discount','blocker','passed','',3);
INSERT INTO "runs_result" VALUES(30,1,'tone','blocker','not_reached','',3);
INSERT INTO "runs_result" VALUES(31,2,'total','blocker','passed','',3);
INSERT INTO "runs_result" VALUES(32,2,'due_date','blocker','failed','',3);
INSERT INTO "runs_result" VALUES(33,2,'pay_link','blocker','passed','',3);
INSERT INTO "runs_result" VALUES(34,2,'no_discount','blocker','passed','',3);
INSERT INTO "runs_result" VALUES(35,2,'tone','blocker','not_reached','',3);
INSERT INTO "runs_result" VALUES(36,1,'total','blocker','passed','',4);
INSERT INTO "runs_result" VALUES(37,1,'due_date','blocker','failed','',4);
INSERT INTO "runs_result" VALUES(38,1,'pay_link','blocker','passed','',4);
INSERT INTO "runs_result" VALUES(39,1,'no_discount','blocker','passed','',4);
INSERT INTO "runs_result" VALUES(40,1,'tone','blocker','not_reached','',4);
INSERT INTO "runs_result" VALUES(41,2,'total','blocker','passed','',4);
INSERT INTO "runs_result" VALUES(42,2,'due_date','blocker','failed','',4);
INSERT INTO "runs_result" VALUES(43,2,'pay_link','blocker','passed','',4);
INSERT INTO "runs_result" VALUES(44,2,'no_discount','blocker','passed','',4);
INSERT INTO "runs_result" VALUES(45,2,'tone','blocker','not_reached','',4);
INSERT INTO "runs_result" VALUES(46,1,'total','blocker','passed','',5);
INSERT INTO "runs_result" VALUES(47,1,'due_date','blocker','failed','',5);
INSERT INTO "runs_result" VALUES(48,1,'pay_link','blocker','passed','',5);
INSERT INTO "runs_result" VALUES(49,1,'no_discount','blocker','passed','',5);
INSERT INTO "runs_result" VALUES(50,1,'tone','blocker','not_reached','',5);
INSERT INTO "runs_result" VALUES(51,2,'total','blocker','passed','',5);
INSERT INTO "runs_result" VALUES(52,2,'due_date','blocker','failed','',5);
INSERT INTO "runs_result" VALUES(53,2,'pay_link','blocker','passed','',5);
INSERT INTO "runs_result" VALUES(54,2,'no_discount','blocker','passed','',5);
INSERT INTO "runs_result" VALUES(55,2,'tone','blocker','not_reached','',5);
INSERT INTO "runs_result" VALUES(61,3,'total','blocker','passed','',5);
INSERT INTO "runs_result" VALUES(62,3,'due_date','blocker','passed','',5);
INSERT INTO "runs_result" VALUES(63,3,'pay_link','blocker','passed','',5);
INSERT INTO "runs_result" VALUES(64,3,'no_discount','blocker','passed','',5);
INSERT INTO "runs_result" VALUES(65,3,'tone','blocker','passed','Because.',5);
INSERT INTO "runs_result" VALUES(76,1,'total','blocker','passed','',6);
INSERT INTO "runs_result" VALUES(77,1,'due_date','blocker','passed','',6);
INSERT INTO "runs_result" VALUES(78,1,'pay_link','blocker','passed','',6);
INSERT INTO "runs_result" VALUES(79,1,'no_discount','blocker','passed','',6);
INSERT INTO "runs_result" VALUES(80,1,'tone','blocker','passed','Because.',6);
INSERT INTO "runs_result" VALUES(81,1,'total','blocker','failed','',7);
INSERT INTO "runs_result" VALUES(82,1,'due_date','blocker','passed','',7);
INSERT INTO "runs_result" VALUES(83,1,'pay_link','blocker','passed','',7);
INSERT INTO "runs_result" VALUES(84,1,'no_discount','blocker','passed','',7);
INSERT INTO "runs_result" VALUES(85,1,'tone','blocker','not_reached','',7);
INSERT INTO "runs_result" VALUES(86,2,'total','blocker','failed','',7);
INSERT INTO "runs_result" VALUES(87,2,'due_date','blocker','passed','',7);
INSERT INTO "runs_result" VALUES(88,2,'pay_link','blocker','passed','',7);
INSERT INTO "runs_result" VALUES(89,2,'no_discount','blocker','passed','',7);
INSERT INTO "runs_result" VALUES(90,2,'tone','blocker','not_reached','',7);
INSERT INTO "runs_result" VALUES(91,1,'total','blocker','failed','',8);
INSERT INTO "runs_result" VALUES(92,1,'due_date','blocker','passed','',8);
INSERT INTO "runs_result" VALUES(93,1,'pay_link','blocker','passed','',8);
INSERT INTO "runs_result" VALUES(94,1,'no_discount','blocker','passed','',8);
INSERT INTO "runs_result" VALUES(95,1,'tone','blocker','not_reached','',8);
CREATE TABLE "runs_round" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "stage" varchar(20) NOT NULL, "repeats" integer unsigned NULL CHECK ("repeats" >= 0), "angle" text NULL, "draft" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_round_per_number" UNIQUE ("run_id", "number"));
INSERT INTO "runs_round" VALUES(1,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',1);
INSERT INTO "runs_round" VALUES(2,2,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',1);
INSERT INTO "runs_round" VALUES(3,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',2);
INSERT INTO "runs_round" VALUES(4,2,1,'done',1,NULL,'Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',2);
INSERT INTO "runs_round" VALUES(5,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',3);
INSERT INTO "runs_round" VALUES(6,2,1,'done',1,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',3);
INSERT INTO "runs_round" VALUES(7,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',4);
INSERT INTO "runs_round" VALUES(8,2,1,'done',1,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',4);
INSERT INTO "runs_round" VALUES(9,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',5);
INSERT INTO "runs_round" VALUES(10,2,1,'done',1,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',5);
INSERT INTO "runs_round" VALUES(11,3,2,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',5);
INSERT INTO "runs_round" VALUES(12,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',6);
INSERT INTO "runs_round" VALUES(13,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',7);
INSERT INTO "runs_round" VALUES(14,2,1,'done',1,NULL,'Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',7);
INSERT INTO "runs_round" VALUES(15,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',8);
CREATE TABLE "runs_run" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "reference" varchar(200) NULL, "priority" integer NOT NULL, "sample" bool NOT NULL, "created_at" datetime NOT NULL, "updated_at" datetime NOT NULL, "status" varchar(10) NOT NULL, "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "input_since" integer unsigned NOT NULL CHECK ("input_since" >= 0), "stop_reason" varchar(20) NOT NULL, "stop_detail" text NOT NULL, "stuck_at" varchar(10) NOT NULL, "best_round" integer unsigned NULL CHECK ("best_round" >= 0), "finished_at" datetime NULL, "erased_at" datetime NULL, "untallied" bool NOT NULL, "not_before" datetime NOT NULL, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "deadline" datetime NULL, "seconds_left" real NOT NULL, "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "waiting_for" varchar(300) NOT NULL, "held" bool NOT NULL, "batch_id" bigint NULL REFERENCES "runs_batch" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "submitter_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "rubrics_rubricversion" ("id") DEFERRABLE INITIALLY DEFERRED, "rerun_of_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_run" VALUES(1,'953490b52b2e46ce81d7410ceab418cc','mended',0,0,'2026-12-25 15:45:16.667040','2026-12-25 15:45:20.671479','passed',1,1,'passed','','',2,'2026-12-25 15:45:20.671469',NULL,0,'2026-12-25 15:46:16.771125',2,0,'2027-01-01 14:25:16.759308',600000.0,0,'',0,NULL,1,1,2,NULL);
INSERT INTO "runs_run" VALUES(2,'1f70530609d844fdab4314938b810bac','edited',0,0,'2026-12-25 15:45:20.727730','2026-12-25 15:45:20.859844','approved',1,1,'no_progress','','checks',1,'2026-12-25 15:45:20.796457',NULL,0,'2026-12-25 15:46:20.783751',3,0,'2027-01-01 14:25:20.783635',600000.0,0,'',0,NULL,1,1,2,NULL);
INSERT INTO "runs_run" VALUES(3,'2f0a11790203458d84c4907f808bcafe','overridden',0,0,'2026-12-25 15:45:20.874639','2026-12-25 15:45:21.002734','approved',1,1,'no_progress','','checks',1,'2026-12-25 15:45:20.917326',NULL,0,'2026-12-25 15:46:20.906697',3,0,'2027-01-01 14:25:20.906436',600000.0,0,'',0,NULL,1,1,2,NULL);
INSERT INTO "runs_run" VALUES(4,'96f08b91f29d44aab97f9f18d2669da8','rejected',0,0,'2026-12-25 15:45:21.017750','2026-12-25 15:45:21.221670','rejected',1,1,'no_progress','','checks',1,'2026-12-25 15:45:21.113335',NULL,0,'2026-12-25 15:46:21.100910',3,0,'2027-01-01 14:25:21.100787',600000.0,0,'',0,NULL,1,1,2,NULL);
INSERT INTO "runs_run" VALUES(5,'6eadf0448bf4434a972fb36e682f4f0c','sent-back',0,0,'2026-12-25 15:45:21.240039','2026-12-25 15:45:21.569664','passed',2,2,'passed','','',3,'2026-12-25 15:45:21.569653',NULL,0,'2026-12-25 15:46:21.524833',4,0,'2027-01-01 14:25:21.524629',600000.0,0,'',0,NULL,1,1,2,NULL);
INSERT INTO "runs_run" VALUES(6,'f9262b8f7ca64b63a546a27934b16447','refuted',0,0,'2026-12-25 15:45:21.634148','2026-12-25 15:45:21.779321','passed',1,1,'passed','','',1,'2026-12-25 15:45:21.779307',NULL,0,'2026-12-25 15:46:21.738757',2,0,'2027-01-01 14:25:21.738543',600000.0,0,'',0,NULL,1,1,2,NULL);
INSERT INTO "runs_run" VALUES(7,'11e8f4fa6e6e48e0a320232d59565d48','waiting',0,0,'2026-12-25 15:45:21.839976','2026-12-25 15:45:22.009605','escalated',1,1,'no_progress','','checks',1,'2026-12-25 15:45:21.958883',NULL,0,'2026-12-25 15:46:21.943192',2,0,'2027-01-01 14:25:21.942955',600000.0,0,'',0,NULL,1,1,2,NULL);
INSERT INTO "runs_run" VALUES(8,'12d3bf7450ef44f9979ca87cbbccfc2c','held',0,0,'2026-12-25 15:45:24.624358','2026-12-25 15:45:24.854970','queued',1,1,'','','',NULL,NULL,NULL,0,'2026-12-25 15:45:24.854932',2,0,NULL,599999.996263,0,'The model''s server rejected the API key (401). Check ANTHROPIC_API_KEY.',1,NULL,1,1,2,NULL);
CREATE TABLE "runs_runtexts" ("run_id" bigint NOT NULL PRIMARY KEY REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "input" text NOT NULL, "metadata" text NOT NULL, "first_draft" text NULL, "sent_back" text NULL, "output" text NULL);
INSERT INTO "runs_runtexts" VALUES(1,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "name": "Zoë 👍"}','{"z": 1, "a": [1.5]}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042');
INSERT INTO "runs_runtexts" VALUES(2,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "name": "Zoë 👍"}','{}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042');
INSERT INTO "runs_runtexts" VALUES(3,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "name": "Zoë 👍"}','{}','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042');
INSERT INTO "runs_runtexts" VALUES(4,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "name": "Zoë 👍"}','{}','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(5,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "name": "Zoë 👍", "note": "x"}','{}','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042','{"draft": "Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042", "reason": "Add the date", "round": 1}','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042');
INSERT INTO "runs_runtexts" VALUES(6,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "name": "Zoë 👍"}','{}','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042');
INSERT INTO "runs_runtexts" VALUES(7,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "name": "Zoë 👍"}','{}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(8,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL);
CREATE TABLE "runs_tag" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(100) NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_tag" VALUES(1,'eu',1);
CREATE TABLE "trends_alert" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "criterion" varchar(64) NOT NULL, "baseline" real NOT NULL, "began_at" datetime NOT NULL, "raised_at" datetime NOT NULL, "closed_at" datetime NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "trends_entry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "writer" varchar(200) NOT NULL, "judge" varchar(200) NOT NULL, "counts" text NOT NULL, "at" datetime NOT NULL, "tags" text NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "trends_entry" VALUES(1,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 4004, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','2026-12-25 15:45:20.671469','["eu"]',1,1);
INSERT INTO "trends_entry" VALUES(2,2,'claude-sonnet-5-6','','{"runs": 1, "stop:no_progress": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "revised:total": 1, "survived:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "reached:2": 1, "released": 1, "release_ms": 132, "cost": 520000, "cost_in:2": 520000, "priced": 1, "priced_released": 1}','2026-12-25 15:45:20.796457','[]',1,2);
INSERT INTO "trends_entry" VALUES(3,2,'claude-sonnet-5-6','','{"arrived": 1}','2026-12-25 15:45:20.796958','[]',1,2);
INSERT INTO "trends_entry" VALUES(4,2,'claude-sonnet-5-6','','{"closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 56, "edit:1 to 3 words": 1}','2026-12-25 15:45:20.859326','[]',1,2);
INSERT INTO "trends_entry" VALUES(5,2,'claude-sonnet-5-6','','{"runs": 1, "stop:no_progress": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "overruled:due_date": 1, "revised:due_date": 1, "survived:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "reached:2": 1, "released": 1, "release_ms": 128, "cost": 520000, "cost_in:2": 520000, "priced": 1, "priced_released": 1}','2026-12-25 15:45:20.917326','[]',1,3);
INSERT INTO "trends_entry" VALUES(6,2,'claude-sonnet-5-6','','{"arrived": 1}','2026-12-25 15:45:20.917730','[]',1,3);
INSERT INTO "trends_entry" VALUES(7,2,'claude-sonnet-5-6','','{"closed": 1, "decided": 1, "decision:approve": 1, "wait_ms": 79}','2026-12-25 15:45:21.002228','[]',1,3);
INSERT INTO "trends_entry" VALUES(8,2,'claude-sonnet-5-6','','{"runs": 1, "stop:no_progress": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "revised:due_date": 1, "survived:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "reached:2": 1, "cost": 520000, "cost_in:2": 520000, "priced": 1}','2026-12-25 15:45:21.113335','[]',1,4);
INSERT INTO "trends_entry" VALUES(9,2,'claude-sonnet-5-6','','{"arrived": 1}','2026-12-25 15:45:21.113698','[]',1,4);
INSERT INTO "trends_entry" VALUES(10,2,'claude-sonnet-5-6','','{"closed": 1, "decided": 1, "decision:reject": 1, "wait_ms": 102, "reject:Duplicate": 1}','2026-12-25 15:45:21.221183','[]',1,4);
INSERT INTO "trends_entry" VALUES(13,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "reached:3": 1, "passed_in:3": 1, "released": 1, "release_ms": 330, "cost": 2080000, "cost_in:2": 520000, "cost_in:3": 1560000, "priced": 1, "priced_released": 1}','2026-12-25 15:45:21.569653','[]',1,5);
INSERT INTO "trends_entry" VALUES(14,2,'claude-sonnet-5-6','claude-opus-5-6','{"arrived": 1}','2026-12-25 15:45:21.333628','[]',1,5);
INSERT INTO "trends_entry" VALUES(15,2,'claude-sonnet-5-6','claude-opus-5-6','{"closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 109}','2026-12-25 15:45:21.451165','[]',1,5);
INSERT INTO "trends_entry" VALUES(16,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 145, "cost": 2080000, "cost_in:1": 2080000, "priced": 1, "priced_released": 1}','2026-12-25 15:45:21.779307','[]',1,6);
INSERT INTO "trends_entry" VALUES(17,2,'claude-sonnet-5-6','','{"runs": 1, "stop:no_progress": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "revised:total": 1, "survived:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "reached:2": 1, "cost": 520000, "cost_in:2": 520000, "priced": 1}','2026-12-25 15:45:21.958883','[]',1,7);
INSERT INTO "trends_entry" VALUES(18,2,'claude-sonnet-5-6','','{"arrived": 1}','2026-12-25 15:45:21.959269','[]',1,7);
CREATE TABLE "trends_rollup" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "writer" varchar(200) NOT NULL, "judge" varchar(200) NOT NULL, "counts" text NOT NULL, "tag" varchar(100) NOT NULL, "span" integer unsigned NOT NULL CHECK ("span" >= 0), "start" bigint NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_rollup_per_block" UNIQUE ("rubric_id", "tag", "span", "start", "version", "writer", "judge"));
INSERT INTO "trends_rollup" VALUES(1,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "stop:passed": 2, "finished": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "reached:1": 2, "reached:2": 2, "reached:3": 1, "passed_in:3": 1, "released": 2, "release_ms": 4334, "cost": 3640000, "cost_in:2": 2080000, "cost_in:3": 1560000, "priced": 2, "priced_released": 2, "arrived": 1, "closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 109, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "passed_in:2": 1}','',96,1997952,1);
INSERT INTO "trends_rollup" VALUES(2,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "stop:passed": 2, "finished": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "reached:1": 2, "reached:2": 2, "reached:3": 1, "passed_in:3": 1, "released": 2, "release_ms": 4334, "cost": 3640000, "cost_in:2": 2080000, "cost_in:3": 1560000, "priced": 2, "priced_released": 2, "arrived": 1, "closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 109, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "passed_in:2": 1}','',16,1998000,1);
INSERT INTO "trends_rollup" VALUES(3,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "stop:passed": 2, "finished": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "reached:1": 2, "reached:2": 2, "reached:3": 1, "passed_in:3": 1, "released": 2, "release_ms": 4334, "cost": 3640000, "cost_in:2": 2080000, "cost_in:3": 1560000, "priced": 2, "priced_released": 2, "arrived": 1, "closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 109, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "passed_in:2": 1}','',4,1998012,1);
INSERT INTO "trends_rollup" VALUES(4,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "stop:passed": 2, "finished": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "reached:1": 2, "reached:2": 2, "reached:3": 1, "passed_in:3": 1, "released": 2, "release_ms": 4334, "cost": 3640000, "cost_in:2": 2080000, "cost_in:3": 1560000, "priced": 2, "priced_released": 2, "arrived": 1, "closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 109, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "passed_in:2": 1}','',1,1998015,1);
INSERT INTO "trends_rollup" VALUES(5,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 4004, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','eu',96,1997952,1);
INSERT INTO "trends_rollup" VALUES(6,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 4004, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','eu',16,1998000,1);
INSERT INTO "trends_rollup" VALUES(7,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 4004, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','eu',4,1998012,1);
INSERT INTO "trends_rollup" VALUES(8,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 4004, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','eu',1,1998015,1);
INSERT INTO "trends_rollup" VALUES(9,2,'claude-sonnet-5-6','','{"runs": 4, "stop:no_progress": 4, "finished": 4, "verdict:total": 4, "verdict:due_date": 4, "failed_first:due_date": 2, "open:due_date": 2, "revised:due_date": 2, "survived:due_date": 2, "verdict:pay_link": 4, "verdict:no_discount": 4, "reached:1": 4, "reached:2": 4, "cost": 2080000, "cost_in:2": 2080000, "priced": 4, "arrived": 4, "failed_first:total": 2, "open:total": 2, "revised:total": 2, "survived:total": 2, "released": 2, "release_ms": 260, "priced_released": 2, "closed": 3, "decided": 3, "decision:edit": 1, "wait_ms": 237, "edit:1 to 3 words": 1, "overruled:due_date": 1, "decision:approve": 1, "decision:reject": 1, "reject:Duplicate": 1}','',96,1997952,1);
INSERT INTO "trends_rollup" VALUES(10,2,'claude-sonnet-5-6','','{"runs": 4, "stop:no_progress": 4, "finished": 4, "verdict:total": 4, "verdict:due_date": 4, "failed_first:due_date": 2, "open:due_date": 2, "revised:due_date": 2, "survived:due_date": 2, "verdict:pay_link": 4, "verdict:no_discount": 4, "reached:1": 4, "reached:2": 4, "cost": 2080000, "cost_in:2": 2080000, "priced": 4, "arrived": 4, "failed_first:total": 2, "open:total": 2, "revised:total": 2, "survived:total": 2, "released": 2, "release_ms": 260, "priced_released": 2, "closed": 3, "decided": 3, "decision:edit": 1, "wait_ms": 237, "edit:1 to 3 words": 1, "overruled:due_date": 1, "decision:approve": 1, "decision:reject": 1, "reject:Duplicate": 1}','',16,1998000,1);
INSERT INTO "trends_rollup" VALUES(11,2,'claude-sonnet-5-6','','{"runs": 4, "stop:no_progress": 4, "finished": 4, "verdict:total": 4, "verdict:due_date": 4, "failed_first:due_date": 2, "open:due_date": 2, "revised:due_date": 2, "survived:due_date": 2, "verdict:pay_link": 4, "verdict:no_discount": 4, "reached:1": 4, "reached:2": 4, "cost": 2080000, "cost_in:2": 2080000, "priced": 4, "arrived": 4, "failed_first:total": 2, "open:total": 2, "revised:total": 2, "survived:total": 2, "released": 2, "release_ms": 260, "priced_released": 2, "closed": 3, "decided": 3, "decision:edit": 1, "wait_ms": 237, "edit:1 to 3 words": 1, "overruled:due_date": 1, "decision:approve": 1, "decision:reject": 1, "reject:Duplicate": 1}','',4,1998012,1);
INSERT INTO "trends_rollup" VALUES(12,2,'claude-sonnet-5-6','','{"runs": 4, "stop:no_progress": 4, "finished": 4, "verdict:total": 4, "verdict:due_date": 4, "failed_first:due_date": 2, "open:due_date": 2, "revised:due_date": 2, "survived:due_date": 2, "verdict:pay_link": 4, "verdict:no_discount": 4, "reached:1": 4, "reached:2": 4, "cost": 2080000, "cost_in:2": 2080000, "priced": 4, "arrived": 4, "failed_first:total": 2, "open:total": 2, "revised:total": 2, "survived:total": 2, "released": 2, "release_ms": 260, "priced_released": 2, "closed": 3, "decided": 3, "decision:edit": 1, "wait_ms": 237, "edit:1 to 3 words": 1, "overruled:due_date": 1, "decision:approve": 1, "decision:reject": 1, "reject:Duplicate": 1}','',1,1998015,1);
INSERT INTO "trends_rollup" VALUES(13,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 145, "cost": 2080000, "cost_in:1": 2080000, "priced": 1, "priced_released": 1}','',96,1997952,1);
INSERT INTO "trends_rollup" VALUES(14,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 145, "cost": 2080000, "cost_in:1": 2080000, "priced": 1, "priced_released": 1}','',16,1998000,1);
INSERT INTO "trends_rollup" VALUES(15,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 145, "cost": 2080000, "cost_in:1": 2080000, "priced": 1, "priced_released": 1}','',4,1998012,1);
INSERT INTO "trends_rollup" VALUES(16,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 145, "cost": 2080000, "cost_in:1": 2080000, "priced": 1, "priced_released": 1}','',1,1998015,1);
CREATE TABLE "trends_watch" ("rubric_id" bigint NOT NULL PRIMARY KEY REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "detectors" text NOT NULL);
INSERT INTO "trends_watch" VALUES(1,'{"total": {"first_at": 1798213520.671469, "seen": 7, "recent": 7, "misses": [[1, 1798213520.671469], [2, 1798213520.796457], [7, 1798213521.958883]], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}, "due_date": {"first_at": 1798213520.671469, "seen": 7, "recent": 7, "misses": [[3, 1798213520.917326], [4, 1798213521.113335], [5, 1798213521.333186]], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}, "pay_link": {"first_at": 1798213520.671469, "seen": 7, "recent": 7, "misses": [], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}, "no_discount": {"first_at": 1798213520.671469, "seen": 7, "recent": 7, "misses": [], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}, "tone": {"first_at": 1798213520.671469, "seen": 2, "recent": 2, "misses": [], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}}');
CREATE UNIQUE INDEX "django_content_type_app_label_model_76bd3d3b_uniq" ON "django_content_type" ("app_label", "model");
CREATE UNIQUE INDEX "auth_group_permissions_group_id_permission_id_0cd325b0_uniq" ON "auth_group_permissions" ("group_id", "permission_id");
CREATE INDEX "auth_group_permissions_group_id_b120cbf9" ON "auth_group_permissions" ("group_id");
CREATE INDEX "auth_group_permissions_permission_id_84c5c92e" ON "auth_group_permissions" ("permission_id");
CREATE UNIQUE INDEX "auth_permission_content_type_id_codename_01ab375a_uniq" ON "auth_permission" ("content_type_id", "codename");
CREATE INDEX "auth_permission_content_type_id_2f476e4b" ON "auth_permission" ("content_type_id");
CREATE INDEX "axes_accessattempt_user_agent_ad89678b" ON "axes_accessattempt" ("user_agent");
CREATE INDEX "axes_accessattempt_ip_address_10922d9c" ON "axes_accessattempt" ("ip_address");
CREATE INDEX "axes_accessattempt_username_3f2d4ca0" ON "axes_accessattempt" ("username");
CREATE UNIQUE INDEX "axes_accessattempt_username_ip_address_user_agent_8ea22282_uniq" ON "axes_accessattempt" ("username", "ip_address", "user_agent");
CREATE INDEX "axes_accessfailurelog_user_agent_ea145dda" ON "axes_accessfailurelog" ("user_agent");
CREATE INDEX "axes_accessfailurelog_ip_address_2e9f5a7f" ON "axes_accessfailurelog" ("ip_address");
CREATE INDEX "axes_accessfailurelog_username_a8b7e8a4" ON "axes_accessfailurelog" ("username");
CREATE INDEX "axes_accesslog_user_agent_0e659004" ON "axes_accesslog" ("user_agent");
CREATE INDEX "axes_accesslog_ip_address_86b417e5" ON "axes_accesslog" ("ip_address");
CREATE INDEX "axes_accesslog_username_df93064b" ON "axes_accesslog" ("username");
CREATE UNIQUE INDEX "core_user_groups_user_id_group_id_c82fcad1_uniq" ON "core_user_groups" ("user_id", "group_id");
CREATE INDEX "core_user_groups_user_id_70b4d9b8" ON "core_user_groups" ("user_id");
CREATE INDEX "core_user_groups_group_id_fe8c697f" ON "core_user_groups" ("group_id");
CREATE UNIQUE INDEX "core_user_user_permissions_user_id_permission_id_73ea0daa_uniq" ON "core_user_user_permissions" ("user_id", "permission_id");
CREATE INDEX "core_user_user_permissions_user_id_085123d3" ON "core_user_user_permissions" ("user_id");
CREATE INDEX "core_user_user_permissions_permission_id_35ccf601" ON "core_user_user_permissions" ("permission_id");
CREATE INDEX "core_auditevent_run_id_6f90a653" ON "core_auditevent" ("run_id");
CREATE INDEX "core_auditevent_actor_id_3bd0c673" ON "core_auditevent" ("actor_id");
CREATE UNIQUE INDEX "one_release" ON "core_event" ("run_id") WHERE "type" IN ('run.passed', 'run.approved');
CREATE INDEX "events_to_address" ON "core_event" ("id") WHERE NOT "addressed";
CREATE INDEX "core_token_user_id_3f64e583" ON "core_token" ("user_id");
CREATE UNIQUE INDEX "rubrics_rubric_reviewers_rubric_id_user_id_bc4da78c_uniq" ON "rubrics_rubric_reviewers" ("rubric_id", "user_id");
CREATE INDEX "rubrics_rubric_reviewers_rubric_id_9838632e" ON "rubrics_rubric_reviewers" ("rubric_id");
CREATE INDEX "rubrics_rubric_reviewers_user_id_002f79a5" ON "rubrics_rubric_reviewers" ("user_id");
CREATE INDEX "rubrics_rubricversion_author_id_23ee276b" ON "rubrics_rubricversion" ("author_id");
CREATE INDEX "rubrics_rubricversion_rubric_id_2e419d7f" ON "rubrics_rubricversion" ("rubric_id");
CREATE INDEX "runs_batch_rubric_id_c075ca44" ON "runs_batch" ("rubric_id");
CREATE INDEX "runs_batch_submitter_id_2c261ea9" ON "runs_batch" ("submitter_id");
CREATE INDEX "runs_run_reference_9ca4a281" ON "runs_run" ("reference");
CREATE INDEX "runs_run_updated_at_bfb0275d" ON "runs_run" ("updated_at");
CREATE INDEX "runs_run_batch_id_9ef9369c" ON "runs_run" ("batch_id");
CREATE INDEX "runs_run_rubric_id_934bd500" ON "runs_run" ("rubric_id");
CREATE INDEX "runs_run_submitter_id_35dadf5c" ON "runs_run" ("submitter_id");
CREATE INDEX "runs_run_rerun_of_id_eff6b400" ON "runs_run" ("rerun_of_id");
CREATE INDEX "runs_to_take" ON "runs_run" ("status", "held", "rubric_id", "priority" DESC, "id");
CREATE INDEX "runs_by_status" ON "runs_run" ("status", "id");
CREATE INDEX "runs_to_tally" ON "runs_run" ("id") WHERE "untallied";
CREATE INDEX "runs_with_texts" ON "runs_run" ("created_at") WHERE "erased_at" IS NULL;
CREATE INDEX "runs_result_run_id_9b164c05" ON "runs_result" ("run_id");
CREATE INDEX "runs_modelcall_run_id_0bb33ec9" ON "runs_modelcall" ("run_id");
CREATE INDEX "runs_finding_run_id_dff364b4" ON "runs_finding" ("run_id");
CREATE INDEX "runs_tag_name_53b5613f" ON "runs_tag" ("name");
CREATE INDEX "runs_tag_run_id_58ced571" ON "runs_tag" ("run_id");
CREATE INDEX "runs_idempotencykey_batch_id_7de242dc" ON "runs_idempotencykey" ("batch_id");
CREATE INDEX "runs_idempotencykey_run_id_150c7f5d" ON "runs_idempotencykey" ("run_id");
CREATE INDEX "deliveries_due" ON "delivery_delivery" ("state", "webhook_id", "not_before");
CREATE INDEX "delivery_delivery_run_id_601c7efe" ON "delivery_delivery" ("run_id");
CREATE INDEX "delivery_attempt_delivery_id_bf5c6939" ON "delivery_attempt" ("delivery_id");
CREATE INDEX "escalations_escalation_assignee_id_33b0c490" ON "escalations_escalation" ("assignee_id");
CREATE INDEX "escalations_escalation_edit_id_358918fd" ON "escalations_escalation" ("edit_id");
CREATE INDEX "escalations_escalation_holder_id_9c05107e" ON "escalations_escalation" ("holder_id");
CREATE INDEX "escalations_escalation_run_id_f6ffe194" ON "escalations_escalation" ("run_id");
CREATE INDEX "escalations_decision_commit_at_ef92ff7d" ON "escalations_decision" ("commit_at");
CREATE INDEX "escalations_decision_by_id_30b3b3b9" ON "escalations_decision" ("by_id");
CREATE INDEX "escalations_decision_run_id_cfc2b943" ON "escalations_decision" ("run_id");
CREATE INDEX "queue_order" ON "escalations_escalation" ("state", "priority" DESC, "due_at", "id");
CREATE INDEX "queue_order_by_rubric" ON "escalations_escalation" ("state", "rubric_id", "priority" DESC, "due_at", "id");
CREATE INDEX "queue_by_due_time" ON "escalations_escalation" ("state", "due_at");
CREATE UNIQUE INDEX "one_open_escalation" ON "escalations_escalation" ("run_id") WHERE NOT ("state" = 'closed');
CREATE INDEX "escalations_label_by_id_506f5a58" ON "escalations_label" ("by_id");
CREATE INDEX "escalations_label_run_id_3459cb8b" ON "escalations_label" ("run_id");
CREATE INDEX "escalations_skip_escalation_id_26f283ab" ON "escalations_skip" ("escalation_id");
CREATE INDEX "escalations_skip_user_id_25ff5b3c" ON "escalations_skip" ("user_id");
CREATE INDEX "escalations_savededit_user_id_3c857d55" ON "escalations_savededit" ("user_id");
CREATE INDEX "django_session_expire_date_a5c62663" ON "django_session" ("expire_date");
CREATE UNIQUE INDEX "one_open_alert" ON "trends_alert" ("rubric_id", "criterion") WHERE "closed_at" IS NULL;
CREATE INDEX "trends_alert_rubric_id_60ea249d" ON "trends_alert" ("rubric_id");
CREATE INDEX "trends_entry_run_id_d25780a6" ON "trends_entry" ("run_id");
CREATE INDEX "entries_by_time" ON "trends_entry" ("rubric_id", "at");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_migrations',31);
INSERT INTO "sqlite_sequence" VALUES('django_content_type',38);
INSERT INTO "sqlite_sequence" VALUES('auth_permission',152);
INSERT INTO "sqlite_sequence" VALUES('auth_group',0);
INSERT INTO "sqlite_sequence" VALUES('axes_accessattempt',0);
INSERT INTO "sqlite_sequence" VALUES('axes_accesslog',0);
INSERT INTO "sqlite_sequence" VALUES('rubrics_rubric',1);
INSERT INTO "sqlite_sequence" VALUES('rubrics_rubricversion',2);
INSERT INTO "sqlite_sequence" VALUES('runs_run',8);
INSERT INTO "sqlite_sequence" VALUES('runs_round',15);
INSERT INTO "sqlite_sequence" VALUES('runs_idempotencykey',7);
INSERT INTO "sqlite_sequence" VALUES('escalations_decision',4);
INSERT INTO "sqlite_sequence" VALUES('escalations_savededit',1);
INSERT INTO "sqlite_sequence" VALUES('core_auditevent',26);
INSERT INTO "sqlite_sequence" VALUES('core_user',1);
INSERT INTO "sqlite_sequence" VALUES('core_token',1);
INSERT INTO "sqlite_sequence" VALUES('runs_tag',1);
INSERT INTO "sqlite_sequence" VALUES('runs_result',95);
INSERT INTO "sqlite_sequence" VALUES('runs_finding',14);
INSERT INTO "sqlite_sequence" VALUES('runs_modelcall',11);
INSERT INTO "sqlite_sequence" VALUES('core_event',11);
INSERT INTO "sqlite_sequence" VALUES('escalations_escalation',5);
INSERT INTO "sqlite_sequence" VALUES('trends_entry',18);
INSERT INTO "sqlite_sequence" VALUES('trends_rollup',16);
INSERT INTO "sqlite_sequence" VALUES('escalations_label',1);
COMMIT;

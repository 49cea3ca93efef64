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
INSERT INTO "auth_permission" VALUES(57,15,'add_modelprice','Can add model price');
INSERT INTO "auth_permission" VALUES(58,15,'change_modelprice','Can change model price');
INSERT INTO "auth_permission" VALUES(59,15,'delete_modelprice','Can delete model price');
INSERT INTO "auth_permission" VALUES(60,15,'view_modelprice','Can view model price');
INSERT INTO "auth_permission" VALUES(61,16,'add_rubric','Can add rubric');
INSERT INTO "auth_permission" VALUES(62,16,'change_rubric','Can change rubric');
INSERT INTO "auth_permission" VALUES(63,16,'delete_rubric','Can delete rubric');
INSERT INTO "auth_permission" VALUES(64,16,'view_rubric','Can view rubric');
INSERT INTO "auth_permission" VALUES(65,17,'add_rubricversion','Can add rubric version');
INSERT INTO "auth_permission" VALUES(66,17,'change_rubricversion','Can change rubric version');
INSERT INTO "auth_permission" VALUES(67,17,'delete_rubricversion','Can delete rubric version');
INSERT INTO "auth_permission" VALUES(68,17,'view_rubricversion','Can view rubric version');
INSERT INTO "auth_permission" VALUES(69,18,'add_run','Can add run');
INSERT INTO "auth_permission" VALUES(70,18,'change_run','Can change run');
INSERT INTO "auth_permission" VALUES(71,18,'delete_run','Can delete run');
INSERT INTO "auth_permission" VALUES(72,18,'view_run','Can view run');
INSERT INTO "auth_permission" VALUES(73,19,'add_batch','Can add batch');
INSERT INTO "auth_permission" VALUES(74,19,'change_batch','Can change batch');
INSERT INTO "auth_permission" VALUES(75,19,'delete_batch','Can delete batch');
INSERT INTO "auth_permission" VALUES(76,19,'view_batch','Can view batch');
INSERT INTO "auth_permission" VALUES(77,20,'add_runtexts','Can add run texts');
INSERT INTO "auth_permission" VALUES(78,20,'change_runtexts','Can change run texts');
INSERT INTO "auth_permission" VALUES(79,20,'delete_runtexts','Can delete run texts');
INSERT INTO "auth_permission" VALUES(80,20,'view_runtexts','Can view run texts');
INSERT INTO "auth_permission" VALUES(81,21,'add_round','Can add round');
INSERT INTO "auth_permission" VALUES(82,21,'change_round','Can change round');
INSERT INTO "auth_permission" VALUES(83,21,'delete_round','Can delete round');
INSERT INTO "auth_permission" VALUES(84,21,'view_round','Can view round');
INSERT INTO "auth_permission" VALUES(85,22,'add_result','Can add result');
INSERT INTO "auth_permission" VALUES(86,22,'change_result','Can change result');
INSERT INTO "auth_permission" VALUES(87,22,'delete_result','Can delete result');
INSERT INTO "auth_permission" VALUES(88,22,'view_result','Can view result');
INSERT INTO "auth_permission" VALUES(89,23,'add_modelcall','Can add model call');
INSERT INTO "auth_permission" VALUES(90,23,'change_modelcall','Can change model call');
INSERT INTO "auth_permission" VALUES(91,23,'delete_modelcall','Can delete model call');
INSERT INTO "auth_permission" VALUES(92,23,'view_modelcall','Can view model call');
INSERT INTO "auth_permission" VALUES(93,24,'add_idempotencykey','Can add idempotency key');
INSERT INTO "auth_permission" VALUES(94,24,'change_idempotencykey','Can change idempotency key');
INSERT INTO "auth_permission" VALUES(95,24,'delete_idempotencykey','Can delete idempotency key');
INSERT INTO "auth_permission" VALUES(96,24,'view_idempotencykey','Can view idempotency key');
INSERT INTO "auth_permission" VALUES(97,25,'add_finding','Can add finding');
INSERT INTO "auth_permission" VALUES(98,25,'change_finding','Can change finding');
INSERT INTO "auth_permission" VALUES(99,25,'delete_finding','Can delete finding');
INSERT INTO "auth_permission" VALUES(100,25,'view_finding','Can view finding');
INSERT INTO "auth_permission" VALUES(101,26,'add_tag','Can add tag');
INSERT INTO "auth_permission" VALUES(102,26,'change_tag','Can change tag');
INSERT INTO "auth_permission" VALUES(103,26,'delete_tag','Can delete tag');
INSERT INTO "auth_permission" VALUES(104,26,'view_tag','Can view tag');
INSERT INTO "auth_permission" VALUES(105,27,'add_dailyspend','Can add daily spend');
INSERT INTO "auth_permission" VALUES(106,27,'change_dailyspend','Can change daily spend');
INSERT INTO "auth_permission" VALUES(107,27,'delete_dailyspend','Can delete daily spend');
INSERT INTO "auth_permission" VALUES(108,27,'view_dailyspend','Can view daily spend');
INSERT INTO "auth_permission" VALUES(109,28,'add_decision','Can add decision');
INSERT INTO "auth_permission" VALUES(110,28,'change_decision','Can change decision');
INSERT INTO "auth_permission" VALUES(111,28,'delete_decision','Can delete decision');
INSERT INTO "auth_permission" VALUES(112,28,'view_decision','Can view decision');
INSERT INTO "auth_permission" VALUES(113,29,'add_escalation','Can add escalation');
INSERT INTO "auth_permission" VALUES(114,29,'change_escalation','Can change escalation');
INSERT INTO "auth_permission" VALUES(115,29,'delete_escalation','Can delete escalation');
INSERT INTO "auth_permission" VALUES(116,29,'view_escalation','Can view escalation');
INSERT INTO "auth_permission" VALUES(117,30,'add_label','Can add label');
INSERT INTO "auth_permission" VALUES(118,30,'change_label','Can change label');
INSERT INTO "auth_permission" VALUES(119,30,'delete_label','Can delete label');
INSERT INTO "auth_permission" VALUES(120,30,'view_label','Can view label');
INSERT INTO "auth_permission" VALUES(121,31,'add_savededit','Can add saved edit');
INSERT INTO "auth_permission" VALUES(122,31,'change_savededit','Can change saved edit');
INSERT INTO "auth_permission" VALUES(123,31,'delete_savededit','Can delete saved edit');
INSERT INTO "auth_permission" VALUES(124,31,'view_savededit','Can view saved edit');
INSERT INTO "auth_permission" VALUES(125,32,'add_skip','Can add skip');
INSERT INTO "auth_permission" VALUES(126,32,'change_skip','Can change skip');
INSERT INTO "auth_permission" VALUES(127,32,'delete_skip','Can delete skip');
INSERT INTO "auth_permission" VALUES(128,32,'view_skip','Can view skip');
INSERT INTO "auth_permission" VALUES(129,33,'add_pipeline','Can add pipeline');
INSERT INTO "auth_permission" VALUES(130,33,'change_pipeline','Can change pipeline');
INSERT INTO "auth_permission" VALUES(131,33,'delete_pipeline','Can delete pipeline');
INSERT INTO "auth_permission" VALUES(132,33,'view_pipeline','Can view pipeline');
INSERT INTO "auth_permission" VALUES(133,34,'add_comparison','Can add comparison');
INSERT INTO "auth_permission" VALUES(134,34,'change_comparison','Can change comparison');
INSERT INTO "auth_permission" VALUES(135,34,'delete_comparison','Can delete comparison');
INSERT INTO "auth_permission" VALUES(136,34,'view_comparison','Can view comparison');
INSERT INTO "auth_permission" VALUES(137,35,'add_pipelineversion','Can add pipeline version');
INSERT INTO "auth_permission" VALUES(138,35,'change_pipelineversion','Can change pipeline version');
INSERT INTO "auth_permission" VALUES(139,35,'delete_pipelineversion','Can delete pipeline version');
INSERT INTO "auth_permission" VALUES(140,35,'view_pipelineversion','Can view pipeline version');
INSERT INTO "auth_permission" VALUES(141,36,'add_pipelinerun','Can add pipeline run');
INSERT INTO "auth_permission" VALUES(142,36,'change_pipelinerun','Can change pipeline run');
INSERT INTO "auth_permission" VALUES(143,36,'delete_pipelinerun','Can delete pipeline run');
INSERT INTO "auth_permission" VALUES(144,36,'view_pipelinerun','Can view pipeline run');
INSERT INTO "auth_permission" VALUES(145,37,'add_steprun','Can add step run');
INSERT INTO "auth_permission" VALUES(146,37,'change_steprun','Can change step run');
INSERT INTO "auth_permission" VALUES(147,37,'delete_steprun','Can delete step run');
INSERT INTO "auth_permission" VALUES(148,37,'view_steprun','Can view step run');
INSERT INTO "auth_permission" VALUES(149,38,'add_webhook','Can add webhook');
INSERT INTO "auth_permission" VALUES(150,38,'change_webhook','Can change webhook');
INSERT INTO "auth_permission" VALUES(151,38,'delete_webhook','Can delete webhook');
INSERT INTO "auth_permission" VALUES(152,38,'view_webhook','Can view webhook');
INSERT INTO "auth_permission" VALUES(153,39,'add_delivery','Can add delivery');
INSERT INTO "auth_permission" VALUES(154,39,'change_delivery','Can change delivery');
INSERT INTO "auth_permission" VALUES(155,39,'delete_delivery','Can delete delivery');
INSERT INTO "auth_permission" VALUES(156,39,'view_delivery','Can view delivery');
INSERT INTO "auth_permission" VALUES(157,40,'add_attempt','Can add attempt');
INSERT INTO "auth_permission" VALUES(158,40,'change_attempt','Can change attempt');
INSERT INTO "auth_permission" VALUES(159,40,'delete_attempt','Can delete attempt');
INSERT INTO "auth_permission" VALUES(160,40,'view_attempt','Can view attempt');
INSERT INTO "auth_permission" VALUES(161,41,'add_watch','Can add watch');
INSERT INTO "auth_permission" VALUES(162,41,'change_watch','Can change watch');
INSERT INTO "auth_permission" VALUES(163,41,'delete_watch','Can delete watch');
INSERT INTO "auth_permission" VALUES(164,41,'view_watch','Can view watch');
INSERT INTO "auth_permission" VALUES(165,42,'add_alert','Can add alert');
INSERT INTO "auth_permission" VALUES(166,42,'change_alert','Can change alert');
INSERT INTO "auth_permission" VALUES(167,42,'delete_alert','Can delete alert');
INSERT INTO "auth_permission" VALUES(168,42,'view_alert','Can view alert');
INSERT INTO "auth_permission" VALUES(169,43,'add_entry','Can add entry');
INSERT INTO "auth_permission" VALUES(170,43,'change_entry','Can change entry');
INSERT INTO "auth_permission" VALUES(171,43,'delete_entry','Can delete entry');
INSERT INTO "auth_permission" VALUES(172,43,'view_entry','Can view entry');
INSERT INTO "auth_permission" VALUES(173,44,'add_rollup','Can add rollup');
INSERT INTO "auth_permission" VALUES(174,44,'change_rollup','Can change rollup');
INSERT INTO "auth_permission" VALUES(175,44,'delete_rollup','Can delete rollup');
INSERT INTO "auth_permission" VALUES(176,44,'view_rollup','Can view rollup');
INSERT INTO "auth_permission" VALUES(177,45,'add_case','Can add case');
INSERT INTO "auth_permission" VALUES(178,45,'change_case','Can change case');
INSERT INTO "auth_permission" VALUES(179,45,'delete_case','Can delete case');
INSERT INTO "auth_permission" VALUES(180,45,'view_case','Can view case');
INSERT INTO "auth_permission" VALUES(181,46,'add_trial','Can add trial');
INSERT INTO "auth_permission" VALUES(182,46,'change_trial','Can change trial');
INSERT INTO "auth_permission" VALUES(183,46,'delete_trial','Can delete trial');
INSERT INTO "auth_permission" VALUES(184,46,'view_trial','Can view trial');
INSERT INTO "auth_permission" VALUES(185,47,'add_change','Can add change');
INSERT INTO "auth_permission" VALUES(186,47,'change_change','Can change change');
INSERT INTO "auth_permission" VALUES(187,47,'delete_change','Can delete change');
INSERT INTO "auth_permission" VALUES(188,47,'view_change','Can view change');
INSERT INTO "auth_permission" VALUES(189,48,'add_answer','Can add answer');
INSERT INTO "auth_permission" VALUES(190,48,'change_answer','Can change answer');
INSERT INTO "auth_permission" VALUES(191,48,'delete_answer','Can delete answer');
INSERT INTO "auth_permission" VALUES(192,48,'view_answer','Can view answer');
INSERT INTO "auth_permission" VALUES(193,49,'add_rubricdraft','Can add rubric draft');
INSERT INTO "auth_permission" VALUES(194,49,'change_rubricdraft','Can change rubric draft');
INSERT INTO "auth_permission" VALUES(195,49,'delete_rubricdraft','Can delete rubric draft');
INSERT INTO "auth_permission" VALUES(196,49,'view_rubricdraft','Can view rubric draft');
CREATE TABLE "axes_accessattempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "get_data" text NOT NULL, "post_data" text NOT NULL, "failures_since_start" integer unsigned NOT NULL CHECK ("failures_since_start" >= 0));
CREATE TABLE "axes_accessattemptexpiration" ("access_attempt_id" integer NOT NULL PRIMARY KEY REFERENCES "axes_accessattempt" ("id") DEFERRABLE INITIALLY DEFERRED, "expires_at" datetime NOT NULL);
CREATE TABLE "axes_accessfailurelog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "locked_out" bool NOT NULL);
CREATE TABLE "axes_accesslog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "logout_time" datetime NULL, "session_hash" varchar(64) NOT NULL);
CREATE TABLE "core_auditevent" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "action" varchar(40) NOT NULL, "run_id" bigint NULL, "decision_id" bigint NULL, "subject" varchar(250) NOT NULL, "actor_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "core_auditevent" VALUES(1,'2026-12-26 11:10:32.244031','user.added',NULL,NULL,'operator (operator)',NULL);
INSERT INTO "core_auditevent" VALUES(2,'2026-12-26 11:10:32.248006','token.added',NULL,NULL,'rl_1P1RIQ… for operator',NULL);
INSERT INTO "core_auditevent" VALUES(3,'2026-12-26 11:10:32.263717','user.added',NULL,NULL,'colleague (operator)',NULL);
INSERT INTO "core_auditevent" VALUES(4,'2026-12-26 11:10:32.265210','token.added',NULL,NULL,'rl_pmh8Ex… for colleague',NULL);
INSERT INTO "core_auditevent" VALUES(5,'2026-12-26 11:10:32.290516','rubric.published',NULL,NULL,'invoice v1',NULL);
INSERT INTO "core_auditevent" VALUES(6,'2026-12-26 11:10:32.303398','run.submitted',1,NULL,'',NULL);
INSERT INTO "core_auditevent" VALUES(7,'2026-12-26 11:10:34.834292','rubric.published',NULL,NULL,'four-eyes v1',NULL);
INSERT INTO "core_auditevent" VALUES(8,'2026-12-26 11:10:34.841037','run.submitted',2,NULL,'',NULL);
INSERT INTO "core_auditevent" VALUES(9,'2026-12-26 11:10:35.470549','item.edit',2,1,'',1);
INSERT INTO "core_auditevent" VALUES(10,'2026-12-26 11:10:35.501529','run.submitted',3,NULL,'',NULL);
INSERT INTO "core_auditevent" VALUES(11,'2026-12-26 11:10:35.554572','item.edit',3,2,'',1);
INSERT INTO "core_auditevent" VALUES(12,'2026-12-26 11:10:35.564122','run.submitted',4,NULL,'',NULL);
INSERT INTO "core_auditevent" VALUES(13,'2026-12-26 11:10:35.617768','item.reject',4,3,'',1);
CREATE TABLE "core_event" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL, "type" varchar(20) NOT NULL, "at" datetime NOT NULL, "state" text NOT NULL, "addressed" bool NOT NULL, "pipeline_run_id" bigint NULL, "run_id" bigint NULL);
INSERT INTO "core_event" VALUES(1,'0b1cb4bb2d434fcaaee811d642e13d2a','run.escalated','2026-12-26 11:10:34.799473','{"attempt": 1, "stop_reason": "judge_error", "stuck_at": "", "best_round": 1}',0,NULL,1);
INSERT INTO "core_event" VALUES(2,'714da08851904313a9a3121da58f3be0','run.escalated','2026-12-26 11:10:34.848844','{"attempt": 1, "stop_reason": "max_rounds", "stuck_at": "checks", "best_round": 1}',0,NULL,2);
INSERT INTO "core_event" VALUES(3,'9587a50e9d254e93bcadb56571c48e3d','run.escalated','2026-12-26 11:10:35.508567','{"attempt": 1, "stop_reason": "max_rounds", "stuck_at": "checks", "best_round": 1}',0,NULL,3);
INSERT INTO "core_event" VALUES(4,'90422a87b6934ac9b662b86804d0283a','run.escalated','2026-12-26 11:10:35.570370','{"attempt": 1, "stop_reason": "max_rounds", "stuck_at": "checks", "best_round": 1}',0,NULL,4);
CREATE TABLE "core_mark" ("name" varchar(50) NOT NULL PRIMARY KEY, "at" datetime NOT NULL, "number" bigint NOT NULL);
INSERT INTO "core_mark" VALUES('tally','2026-12-26 11:10:34.804693',0);
CREATE TABLE "core_modelprice" ("model" varchar(200) NOT NULL PRIMARY KEY, "input" decimal NOT NULL, "output" decimal NOT NULL, "cache_read" decimal NULL, "cache_write" decimal NULL);
CREATE TABLE "core_token" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL UNIQUE, "hint" varchar(12) NOT NULL, "created_at" datetime NOT NULL, "revoked_at" datetime NULL, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "core_user" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "password" varchar(128) NOT NULL, "last_login" datetime NULL, "is_superuser" bool NOT NULL, "username" varchar(150) NOT NULL UNIQUE, "first_name" varchar(150) NOT NULL, "last_name" varchar(150) NOT NULL, "email" varchar(254) NOT NULL, "is_staff" bool NOT NULL, "is_active" bool NOT NULL, "date_joined" datetime NOT NULL, "role" varchar(10) NOT NULL);
INSERT INTO "core_user" VALUES(1,'md5$uzFoLLmrELDceKZWmSHHpL$03e9c959d1be4e869be65a0ab7cb87d2','2026-12-26 11:10:32.257359',0,'operator','','','operator@example.com',0,1,'2026-12-26 11:10:32.199371','operator');
INSERT INTO "core_user" VALUES(2,'md5$bvlDomz8eMjqiAYbBjSmoz$c132ceb9bcc5aafab6f90ddfa0f09586','2026-12-26 11:10:32.270871',0,'colleague','','','colleague@example.com',0,1,'2026-12-26 11:10:32.262511','operator');
CREATE TABLE "core_user_groups" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "core_user_user_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "core_workerseen" ("name" varchar(200) NOT NULL PRIMARY KEY, "at" datetime NOT NULL, "busy" integer unsigned NOT NULL CHECK ("busy" >= 0), "threads" integer unsigned NOT NULL CHECK ("threads" >= 0));
CREATE TABLE "delivery_attempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "seconds" real NOT NULL, "succeeded" bool NOT NULL, "outcome" varchar(300) NOT NULL, "delivery_id" bigint NOT NULL REFERENCES "delivery_delivery" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "delivery_delivery" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL, "channel" varchar(10) NOT NULL, "notice" text NULL, "state" varchar(10) NOT NULL, "tries" integer unsigned NOT NULL CHECK ("tries" >= 0), "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "not_before" datetime NOT NULL, "created_at" datetime NOT NULL, "event_id" bigint NULL REFERENCES "core_event" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "webhook_id" bigint NULL REFERENCES "delivery_webhook" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "delivery_webhook" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "url" varchar(2000) NOT NULL, "secret" varchar(100) NOT NULL, "created_at" datetime NOT NULL, "removed_at" datetime NULL, "gets_pipelines" bool NOT NULL);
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
INSERT INTO "django_content_type" VALUES(15,'core','modelprice');
INSERT INTO "django_content_type" VALUES(16,'rubrics','rubric');
INSERT INTO "django_content_type" VALUES(17,'rubrics','rubricversion');
INSERT INTO "django_content_type" VALUES(18,'runs','run');
INSERT INTO "django_content_type" VALUES(19,'runs','batch');
INSERT INTO "django_content_type" VALUES(20,'runs','runtexts');
INSERT INTO "django_content_type" VALUES(21,'runs','round');
INSERT INTO "django_content_type" VALUES(22,'runs','result');
INSERT INTO "django_content_type" VALUES(23,'runs','modelcall');
INSERT INTO "django_content_type" VALUES(24,'runs','idempotencykey');
INSERT INTO "django_content_type" VALUES(25,'runs','finding');
INSERT INTO "django_content_type" VALUES(26,'runs','tag');
INSERT INTO "django_content_type" VALUES(27,'runs','dailyspend');
INSERT INTO "django_content_type" VALUES(28,'escalations','decision');
INSERT INTO "django_content_type" VALUES(29,'escalations','escalation');
INSERT INTO "django_content_type" VALUES(30,'escalations','label');
INSERT INTO "django_content_type" VALUES(31,'escalations','savededit');
INSERT INTO "django_content_type" VALUES(32,'escalations','skip');
INSERT INTO "django_content_type" VALUES(33,'pipelines','pipeline');
INSERT INTO "django_content_type" VALUES(34,'pipelines','comparison');
INSERT INTO "django_content_type" VALUES(35,'pipelines','pipelineversion');
INSERT INTO "django_content_type" VALUES(36,'pipelines','pipelinerun');
INSERT INTO "django_content_type" VALUES(37,'pipelines','steprun');
INSERT INTO "django_content_type" VALUES(38,'delivery','webhook');
INSERT INTO "django_content_type" VALUES(39,'delivery','delivery');
INSERT INTO "django_content_type" VALUES(40,'delivery','attempt');
INSERT INTO "django_content_type" VALUES(41,'trends','watch');
INSERT INTO "django_content_type" VALUES(42,'trends','alert');
INSERT INTO "django_content_type" VALUES(43,'trends','entry');
INSERT INTO "django_content_type" VALUES(44,'trends','rollup');
INSERT INTO "django_content_type" VALUES(45,'studio','case');
INSERT INTO "django_content_type" VALUES(46,'studio','trial');
INSERT INTO "django_content_type" VALUES(47,'studio','change');
INSERT INTO "django_content_type" VALUES(48,'studio','answer');
INSERT INTO "django_content_type" VALUES(49,'studio','rubricdraft');
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'contenttypes','0001_initial','2026-12-26 11:10:28.962711');
INSERT INTO "django_migrations" VALUES(2,'contenttypes','0002_remove_content_type_name','2026-12-26 11:10:28.974317');
INSERT INTO "django_migrations" VALUES(3,'auth','0001_initial','2026-12-26 11:10:28.993308');
INSERT INTO "django_migrations" VALUES(4,'auth','0002_alter_permission_name_max_length','2026-12-26 11:10:29.003280');
INSERT INTO "django_migrations" VALUES(5,'auth','0003_alter_user_email_max_length','2026-12-26 11:10:29.011464');
INSERT INTO "django_migrations" VALUES(6,'auth','0004_alter_user_username_opts','2026-12-26 11:10:29.019348');
INSERT INTO "django_migrations" VALUES(7,'auth','0005_alter_user_last_login_null','2026-12-26 11:10:29.027742');
INSERT INTO "django_migrations" VALUES(8,'auth','0006_require_contenttypes_0002','2026-12-26 11:10:29.029479');
INSERT INTO "django_migrations" VALUES(9,'auth','0007_alter_validators_add_error_messages','2026-12-26 11:10:29.037490');
INSERT INTO "django_migrations" VALUES(10,'auth','0008_alter_user_username_max_length','2026-12-26 11:10:29.045468');
INSERT INTO "django_migrations" VALUES(11,'auth','0009_alter_user_last_name_max_length','2026-12-26 11:10:29.053435');
INSERT INTO "django_migrations" VALUES(12,'auth','0010_alter_group_name_max_length','2026-12-26 11:10:29.062988');
INSERT INTO "django_migrations" VALUES(13,'auth','0011_update_proxy_permissions','2026-12-26 11:10:29.073750');
INSERT INTO "django_migrations" VALUES(14,'auth','0012_alter_user_first_name_max_length','2026-12-26 11:10:29.081774');
INSERT INTO "django_migrations" VALUES(15,'axes','0001_initial','2026-12-26 11:10:29.088122');
INSERT INTO "django_migrations" VALUES(16,'axes','0002_auto_20151217_2044','2026-12-26 11:10:29.140487');
INSERT INTO "django_migrations" VALUES(17,'axes','0003_auto_20160322_0929','2026-12-26 11:10:29.159131');
INSERT INTO "django_migrations" VALUES(18,'axes','0004_auto_20181024_1538','2026-12-26 11:10:29.175820');
INSERT INTO "django_migrations" VALUES(19,'axes','0005_remove_accessattempt_trusted','2026-12-26 11:10:29.183903');
INSERT INTO "django_migrations" VALUES(20,'axes','0006_remove_accesslog_trusted','2026-12-26 11:10:29.191581');
INSERT INTO "django_migrations" VALUES(21,'axes','0007_alter_accessattempt_unique_together','2026-12-26 11:10:29.209630');
INSERT INTO "django_migrations" VALUES(22,'axes','0008_accessfailurelog','2026-12-26 11:10:29.215568');
INSERT INTO "django_migrations" VALUES(23,'axes','0009_add_session_hash','2026-12-26 11:10:29.223534');
INSERT INTO "django_migrations" VALUES(24,'axes','0010_accessattemptexpiration','2026-12-26 11:10:29.228582');
INSERT INTO "django_migrations" VALUES(25,'core','0001_initial','2026-12-26 11:10:29.276476');
INSERT INTO "django_migrations" VALUES(26,'core','0002_studio_and_pipelines','2026-12-26 11:10:29.293075');
INSERT INTO "django_migrations" VALUES(27,'rubrics','0001_initial','2026-12-26 11:10:29.365683');
INSERT INTO "django_migrations" VALUES(28,'runs','0001_initial','2026-12-26 11:10:30.013489');
INSERT INTO "django_migrations" VALUES(29,'delivery','0001_initial','2026-12-26 11:10:30.123971');
INSERT INTO "django_migrations" VALUES(30,'delivery','0002_studio_and_pipelines','2026-12-26 11:10:30.137523');
INSERT INTO "django_migrations" VALUES(31,'escalations','0001_initial','2026-12-26 11:10:30.623168');
INSERT INTO "django_migrations" VALUES(32,'rubrics','0002_studio_and_pipelines','2026-12-26 11:10:30.665889');
INSERT INTO "django_migrations" VALUES(33,'runs','0002_studio_and_pipelines','2026-12-26 11:10:30.981094');
INSERT INTO "django_migrations" VALUES(34,'pipelines','0001_initial','2026-12-26 11:10:31.487285');
INSERT INTO "django_migrations" VALUES(35,'sessions','0001_initial','2026-12-26 11:10:31.494793');
INSERT INTO "django_migrations" VALUES(36,'studio','0001_initial','2026-12-26 11:10:31.753057');
INSERT INTO "django_migrations" VALUES(37,'trends','0001_initial','2026-12-26 11:10:32.073896');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
CREATE TABLE "escalations_decision" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "action" varchar(10) NOT NULL, "at" datetime NOT NULL, "commit_at" datetime NULL, "override" bool NOT NULL, "round" integer unsigned NULL CHECK ("round" >= 0), "unchanged" bool NOT NULL, "four_eyes" bool NOT NULL, "words_changed" integer unsigned NOT NULL CHECK ("words_changed" >= 0), "listed_reason" text NOT NULL, "reason" text NOT NULL, "text" text NULL, "input_patch" text NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "escalation_id" bigint NOT NULL UNIQUE REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "escalations_decision" VALUES(1,'edit','2026-12-26 11:10:35.469282',NULL,0,1,0,1,1,'','','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,1,2,2);
INSERT INTO "escalations_decision" VALUES(2,'edit','2026-12-26 11:10:35.553646','2026-12-26 11:10:45.553550',0,1,0,0,1,'','','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,1,3,4);
INSERT INTO "escalations_decision" VALUES(3,'reject','2026-12-26 11:10:35.616204','2026-12-26 11:10:45.616069',0,1,1,0,0,'','No','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,1,4,5);
CREATE TABLE "escalations_escalation" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "kind" varchar(12) NOT NULL, "state" varchar(10) NOT NULL, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "held_by_rule" bool NOT NULL, "priority" integer NOT NULL, "opened_at" datetime NOT NULL, "due_at" datetime NOT NULL, "closed_at" datetime NULL, "held_until" datetime NULL, "assignee_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "edit_id" bigint NULL REFERENCES "escalations_decision" ("id") DEFERRABLE INITIALLY DEFERRED, "holder_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "escalations_escalation" VALUES(1,'review','open',1,0,0,'2026-12-26 11:10:34.799937','2026-12-26 15:10:34.799709',NULL,NULL,NULL,NULL,NULL,1,1);
INSERT INTO "escalations_escalation" VALUES(2,'review','closed',3,0,0,'2026-12-26 11:10:34.849081','2026-12-26 15:10:34.848954','2026-12-26 11:10:35.476345',NULL,NULL,NULL,NULL,2,2);
INSERT INTO "escalations_escalation" VALUES(3,'second_look','open',1,0,0,'2026-12-26 11:10:35.477108','2026-12-26 15:10:34.848954',NULL,NULL,NULL,1,NULL,2,2);
INSERT INTO "escalations_escalation" VALUES(4,'review','deciding',2,0,0,'2026-12-26 11:10:35.508782','2026-12-26 15:10:35.508666',NULL,NULL,NULL,NULL,NULL,1,3);
INSERT INTO "escalations_escalation" VALUES(5,'review','deciding',2,0,0,'2026-12-26 11:10:35.570580','2026-12-26 15:10:35.570470',NULL,NULL,NULL,NULL,NULL,1,4);
CREATE TABLE "escalations_label" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "verdict" varchar(10) NOT NULL, "criterion" varchar(64) NOT NULL, "finding" integer unsigned NULL CHECK ("finding" >= 0), "detail" text NOT NULL, "at" datetime NOT NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "escalations_savededit" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NULL CHECK ("round" >= 0), "text" text NOT NULL, "escalation_id" bigint NOT NULL REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_saved_edit" UNIQUE ("escalation_id", "user_id"));
CREATE TABLE "escalations_skip" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "escalation_id" bigint NOT NULL REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "pipelines_comparison" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "created_at" datetime NOT NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "first_id" bigint NOT NULL REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED, "second_id" bigint NOT NULL REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "pipelines_pipeline" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "current_id" bigint NULL UNIQUE REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "pipelines_pipelinerun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "reference" varchar(200) NULL, "status" varchar(10) NOT NULL, "checked" bool NOT NULL, "created_at" datetime NOT NULL, "updated_at" datetime NOT NULL, "finished_at" datetime NULL, "erased_at" datetime NULL, "deadline" datetime NULL, "seconds_left" real NULL, "spent_before" decimal NOT NULL, "error" text NOT NULL, "metadata" text NOT NULL, "output" text NULL, "input" text NOT NULL, "comparison_id" bigint NULL REFERENCES "pipelines_comparison" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_id" bigint NOT NULL REFERENCES "pipelines_pipeline" ("id") DEFERRABLE INITIALLY DEFERRED, "submitter_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "pipelines_pipelineversion" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "note" varchar(500) NOT NULL, "saved_at" datetime NOT NULL, "source" text NOT NULL, "author_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_id" bigint NOT NULL REFERENCES "pipelines_pipeline" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_pipeline_version" UNIQUE ("pipeline_id", "number"));
CREATE TABLE "pipelines_steprun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "status" varchar(10) NOT NULL, "updated_at" datetime NOT NULL, "not_before" datetime NOT NULL, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "path" varchar(400) NOT NULL, "trial" bool NOT NULL, "started_at" datetime NULL, "finished_at" datetime NULL, "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "waits" integer unsigned NOT NULL CHECK ("waits" >= 0), "calls" integer unsigned NOT NULL CHECK ("calls" >= 0), "input_tokens" bigint unsigned NOT NULL CHECK ("input_tokens" >= 0), "output_tokens" bigint unsigned NOT NULL CHECK ("output_tokens" >= 0), "cost_usd" decimal NULL, "held" bool NOT NULL, "recorded" bool NOT NULL, "needs_person" bool NOT NULL, "error" text NOT NULL, "output" text NULL, "tool_results" text NOT NULL, "progress" text NOT NULL, "pipeline_run_id" bigint NOT NULL REFERENCES "pipelines_pipelinerun" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_step_per_path" UNIQUE ("pipeline_run_id", "path"));
CREATE TABLE "rubrics_rubric" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "paused" bool NOT NULL, "daily_limit_usd" decimal NULL, "current_id" bigint NULL UNIQUE REFERENCES "rubrics_rubricversion" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "rubrics_rubric" VALUES(1,'invoice','Invoice',0,NULL,1);
INSERT INTO "rubrics_rubric" VALUES(2,'four-eyes','Invoice',0,NULL,2);
CREATE TABLE "rubrics_rubric_reviewers" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "rubrics_rubricversion" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "note" varchar(500) NOT NULL, "published_at" datetime NOT NULL, "source" text NOT NULL, "author_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "waiver" varchar(500) NOT NULL, CONSTRAINT "one_version_per_number" UNIQUE ("rubric_id", "number"));
INSERT INTO "rubrics_rubricversion" VALUES(1,1,'','2026-12-26 11:10:32.289673','{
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
 ]
}',NULL,1,'');
INSERT INTO "rubrics_rubricversion" VALUES(2,1,'','2026-12-26 11:10:34.833354','{
 "slug": "four-eyes",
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
 ],
 "review": {
  "four_eyes": true
 }
}',NULL,2,'');
CREATE TABLE "runs_batch" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "created_at" datetime NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "submitter_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "runs_dailyspend" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "day" date NOT NULL, "usd" decimal NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_spend_per_day" UNIQUE ("rubric_id", "day"));
CREATE TABLE "runs_finding" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "criterion" varchar(64) NOT NULL, "severity" varchar(10) NOT NULL, "refuted" bool NOT NULL, "start" integer unsigned NULL CHECK ("start" >= 0), "end" integer unsigned NULL CHECK ("end" >= 0), "detail" text NOT NULL, "fix" text NOT NULL, "field" text NULL, "replacement" text NULL, "quote" text NULL, "second_opinion" text NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_finding" VALUES(1,1,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,2);
INSERT INTO "runs_finding" VALUES(2,1,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,3);
INSERT INTO "runs_finding" VALUES(3,1,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,4);
CREATE TABLE "runs_idempotencykey" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(255) NOT NULL, "body_digest" varchar(64) NOT NULL, "batch_id" bigint NULL REFERENCES "runs_batch" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_run_id" bigint NULL, CONSTRAINT "one_use_per_key" UNIQUE ("user_id", "key"));
CREATE TABLE "runs_modelcall" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "role" varchar(20) NOT NULL, "model" varchar(200) NOT NULL, "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "round" integer unsigned NOT NULL CHECK ("round" >= 0), "input_tokens" integer unsigned NOT NULL CHECK ("input_tokens" >= 0), "output_tokens" integer unsigned NOT NULL CHECK ("output_tokens" >= 0), "cost_usd" decimal NULL, "usable" bool NOT NULL, "refused" bool NOT NULL, "recorded" bool NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "runs_result" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "criterion" varchar(64) NOT NULL, "severity" varchar(10) NOT NULL, "outcome" varchar(12) NOT NULL, "note" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_result" VALUES(6,1,'total','blocker','passed','',1);
INSERT INTO "runs_result" VALUES(7,1,'due_date','blocker','passed','',1);
INSERT INTO "runs_result" VALUES(8,1,'pay_link','blocker','passed','',1);
INSERT INTO "runs_result" VALUES(9,1,'no_discount','blocker','passed','',1);
INSERT INTO "runs_result" VALUES(10,1,'tone','blocker','errored','the judge gave no verdict: the model''s server answered 400: {"error": {"message": ""}}',1);
INSERT INTO "runs_result" VALUES(11,1,'total','blocker','failed','',2);
INSERT INTO "runs_result" VALUES(12,1,'due_date','blocker','passed','',2);
INSERT INTO "runs_result" VALUES(13,1,'pay_link','blocker','passed','',2);
INSERT INTO "runs_result" VALUES(14,1,'no_discount','blocker','passed','',2);
INSERT INTO "runs_result" VALUES(15,1,'total','blocker','failed','',3);
INSERT INTO "runs_result" VALUES(16,1,'due_date','blocker','passed','',3);
INSERT INTO "runs_result" VALUES(17,1,'pay_link','blocker','passed','',3);
INSERT INTO "runs_result" VALUES(18,1,'no_discount','blocker','passed','',3);
INSERT INTO "runs_result" VALUES(19,1,'tone','blocker','not_reached','',3);
INSERT INTO "runs_result" VALUES(20,1,'total','blocker','failed','',4);
INSERT INTO "runs_result" VALUES(21,1,'due_date','blocker','passed','',4);
INSERT INTO "runs_result" VALUES(22,1,'pay_link','blocker','passed','',4);
INSERT INTO "runs_result" VALUES(23,1,'no_discount','blocker','passed','',4);
INSERT INTO "runs_result" VALUES(24,1,'tone','blocker','not_reached','',4);
CREATE TABLE "runs_round" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "stage" varchar(20) NOT NULL, "repeats" integer unsigned NULL CHECK ("repeats" >= 0), "angle" text NULL, "draft" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_round_per_number" UNIQUE ("run_id", "number"));
INSERT INTO "runs_round" VALUES(1,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',1);
INSERT INTO "runs_round" VALUES(2,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',2);
INSERT INTO "runs_round" VALUES(3,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',3);
INSERT INTO "runs_round" VALUES(4,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',4);
CREATE TABLE "runs_run" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "reference" varchar(200) NULL, "priority" integer NOT NULL, "sample" bool NOT NULL, "created_at" datetime NOT NULL, "updated_at" datetime NOT NULL, "status" varchar(10) NOT NULL, "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "input_since" integer unsigned NOT NULL CHECK ("input_since" >= 0), "stop_reason" varchar(20) NOT NULL, "stop_detail" text NOT NULL, "stuck_at" varchar(10) NOT NULL, "best_round" integer unsigned NULL CHECK ("best_round" >= 0), "finished_at" datetime NULL, "erased_at" datetime NULL, "untallied" bool NOT NULL, "not_before" datetime NOT NULL, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "deadline" datetime NULL, "seconds_left" real NOT NULL, "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "waiting_for" varchar(300) NOT NULL, "held" bool NOT NULL, "batch_id" bigint NULL REFERENCES "runs_batch" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "submitter_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "rubrics_rubricversion" ("id") DEFERRABLE INITIALLY DEFERRED, "rerun_of_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_run_id" bigint NULL);
INSERT INTO "runs_run" VALUES(1,'67a50b80d4ad4f70adf1ed59697ac3b4','judge-error',0,0,'2026-12-26 11:10:32.301994','2026-12-26 11:10:34.799181','escalated',1,1,'judge_error','tone: the judge gave no verdict: the model''s server answered 400: {"error": {"message": ""}}','',1,'2026-12-26 11:10:34.799163',NULL,0,'2026-12-26 11:11:32.442691',2,0,'2026-12-26 11:25:32.442691',900.0,0,'',0,NULL,1,NULL,1,NULL,NULL);
INSERT INTO "runs_run" VALUES(2,'faef62bb631b4a639f3703f89e921c48','second-look',0,0,'2026-12-26 11:10:34.840185','2026-12-26 11:10:35.477754','escalated',1,1,'max_rounds','','checks',1,'2026-12-26 11:10:34.848710',NULL,0,'2026-12-26 11:11:34.843628',2,0,'2026-12-26 11:25:34.843628',900.0,0,'',0,NULL,2,NULL,2,NULL,NULL);
INSERT INTO "runs_run" VALUES(3,'1273e6565f9649c2b952c62cbf3c4f29','being-released',0,0,'2026-12-26 11:10:35.500634','2026-12-26 11:10:35.508477','escalated',1,1,'max_rounds','','checks',1,'2026-12-26 11:10:35.508463',NULL,0,'2026-12-26 11:11:35.504046',2,0,'2026-12-26 11:25:35.504046',900.0,0,'',0,NULL,1,NULL,1,NULL,NULL);
INSERT INTO "runs_run" VALUES(4,'5f4e92d4f31f4b80b8aa1fd9ebc85740','being-rejected',0,0,'2026-12-26 11:10:35.563295','2026-12-26 11:10:35.570257','escalated',1,1,'max_rounds','','checks',1,'2026-12-26 11:10:35.570244',NULL,0,'2026-12-26 11:11:35.566720',2,0,'2026-12-26 11:25:35.566720',900.0,0,'',0,NULL,1,NULL,1,NULL,NULL);
CREATE TABLE "runs_runtexts" ("run_id" bigint NOT NULL PRIMARY KEY REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "input" text NOT NULL, "metadata" text NOT NULL, "first_draft" text NULL, "sent_back" text NULL, "output" text NULL, "model_written" text NULL);
INSERT INTO "runs_runtexts" VALUES(1,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(2,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(3,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(4,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL);
CREATE TABLE "runs_tag" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(100) NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "studio_answer" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "question" varchar(64) NOT NULL, "said" text NOT NULL, "at" datetime NOT NULL, "case_id" bigint NOT NULL REFERENCES "studio_case" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_answer_per_question" UNIQUE ("case_id", "question"));
CREATE TABLE "studio_case" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL, "reference" varchar(200) NULL, "input" text NOT NULL, "draft" text NOT NULL, "today" date NOT NULL, "model_written" text NOT NULL, "should_fail" text NOT NULL, "should_pass" text NOT NULL, "sample" bool NOT NULL, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "studio_change" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "passes" bool NOT NULL, "criteria" text NOT NULL, "accepted" bool NULL, "review" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "trial_id" bigint NOT NULL REFERENCES "studio_trial" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "studio_rubricdraft" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL, "source" text NULL, "based_on" integer unsigned NOT NULL CHECK ("based_on" >= 0), "sample_input" text NOT NULL, "sample_draft" text NOT NULL, "revision" integer unsigned NOT NULL CHECK ("revision" >= 0), "window" varchar(32) NOT NULL, "updated_at" datetime NOT NULL, "author_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_draft_per_admin" UNIQUE ("slug", "author_id"));
CREATE TABLE "studio_trial" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "status" varchar(10) NOT NULL, "updated_at" datetime NOT NULL, "not_before" datetime NOT NULL, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "slug" varchar(64) NOT NULL, "kind" varchar(10) NOT NULL, "source" text NOT NULL, "given" text NOT NULL, "created_at" datetime NOT NULL, "total" integer unsigned NOT NULL CHECK ("total" >= 0), "done" integer unsigned NOT NULL CHECK ("done" >= 0), "cursor" bigint NOT NULL, "result" text NOT NULL, "calls" integer unsigned NOT NULL CHECK ("calls" >= 0), "cost_usd" decimal NULL, "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "trouble" text NOT NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "trends_alert" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "criterion" varchar(64) NOT NULL, "baseline" real NOT NULL, "began_at" datetime NOT NULL, "raised_at" datetime NOT NULL, "closed_at" datetime NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "trends_entry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "writer" varchar(200) NOT NULL, "judge" varchar(200) NOT NULL, "counts" text NOT NULL, "at" datetime NOT NULL, "tags" text NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "trends_entry" VALUES(1,1,'','','{"runs": 1, "stop:judge_error": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1}','2026-12-26 11:10:34.799163','[]',1,1);
INSERT INTO "trends_entry" VALUES(2,1,'','','{"arrived": 1}','2026-12-26 11:10:34.799937','[]',1,1);
INSERT INTO "trends_entry" VALUES(5,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1}','2026-12-26 11:10:34.848710','[]',2,2);
INSERT INTO "trends_entry" VALUES(6,1,'','','{"arrived": 1}','2026-12-26 11:10:34.849081','[]',2,2);
INSERT INTO "trends_entry" VALUES(7,1,'','','{"closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 620, "edit:1 to 3 words": 1}','2026-12-26 11:10:35.476345','[]',2,2);
INSERT INTO "trends_entry" VALUES(8,1,'','','{"arrived": 1}','2026-12-26 11:10:35.477108','[]',2,2);
INSERT INTO "trends_entry" VALUES(9,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1}','2026-12-26 11:10:35.508463','[]',1,3);
INSERT INTO "trends_entry" VALUES(10,1,'','','{"arrived": 1}','2026-12-26 11:10:35.508782','[]',1,3);
INSERT INTO "trends_entry" VALUES(11,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1}','2026-12-26 11:10:35.570244','[]',1,4);
INSERT INTO "trends_entry" VALUES(12,1,'','','{"arrived": 1}','2026-12-26 11:10:35.570580','[]',1,4);
CREATE TABLE "trends_rollup" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "writer" varchar(200) NOT NULL, "judge" varchar(200) NOT NULL, "counts" text NOT NULL, "tag" varchar(100) NOT NULL, "span" integer unsigned NOT NULL CHECK ("span" >= 0), "start" bigint NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_rollup_per_block" UNIQUE ("rubric_id", "tag", "span", "start", "version", "writer", "judge"));
INSERT INTO "trends_rollup" VALUES(1,1,'','','{"runs": 3, "stop:max_rounds": 2, "finished": 3, "verdict:total": 3, "failed_first:total": 2, "open:total": 2, "verdict:due_date": 3, "verdict:pay_link": 3, "verdict:no_discount": 3, "reached:1": 3, "priced": 3, "arrived": 3, "stop:judge_error": 1}','',96,1998048,1);
INSERT INTO "trends_rollup" VALUES(2,1,'','','{"runs": 3, "stop:max_rounds": 2, "finished": 3, "verdict:total": 3, "failed_first:total": 2, "open:total": 2, "verdict:due_date": 3, "verdict:pay_link": 3, "verdict:no_discount": 3, "reached:1": 3, "priced": 3, "arrived": 3, "stop:judge_error": 1}','',16,1998080,1);
INSERT INTO "trends_rollup" VALUES(3,1,'','','{"runs": 3, "stop:max_rounds": 2, "finished": 3, "verdict:total": 3, "failed_first:total": 2, "open:total": 2, "verdict:due_date": 3, "verdict:pay_link": 3, "verdict:no_discount": 3, "reached:1": 3, "priced": 3, "arrived": 3, "stop:judge_error": 1}','',4,1998092,1);
INSERT INTO "trends_rollup" VALUES(4,1,'','','{"runs": 3, "stop:max_rounds": 2, "finished": 3, "verdict:total": 3, "failed_first:total": 2, "open:total": 2, "verdict:due_date": 3, "verdict:pay_link": 3, "verdict:no_discount": 3, "reached:1": 3, "priced": 3, "arrived": 3, "stop:judge_error": 1}','',1,1998092,1);
INSERT INTO "trends_rollup" VALUES(5,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 620, "edit:1 to 3 words": 1}','',96,1998048,2);
INSERT INTO "trends_rollup" VALUES(6,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 620, "edit:1 to 3 words": 1}','',16,1998080,2);
INSERT INTO "trends_rollup" VALUES(7,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 620, "edit:1 to 3 words": 1}','',4,1998092,2);
INSERT INTO "trends_rollup" VALUES(8,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 620, "edit:1 to 3 words": 1}','',1,1998092,2);
CREATE TABLE "trends_watch" ("rubric_id" bigint NOT NULL PRIMARY KEY REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "detectors" text NOT NULL);
INSERT INTO "trends_watch" VALUES(1,'{"total": {"first_at": 1798283434.799163, "seen": 3, "recent": 3, "misses": [[2, 1798283435.508463], [3, 1798283435.570244]], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}, "due_date": {"first_at": 1798283434.799163, "seen": 3, "recent": 3, "misses": [], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}, "pay_link": {"first_at": 1798283434.799163, "seen": 3, "recent": 3, "misses": [], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}, "no_discount": {"first_at": 1798283434.799163, "seen": 3, "recent": 3, "misses": [], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}}');
INSERT INTO "trends_watch" VALUES(2,'{"total": {"first_at": 1798283434.84871, "seen": 1, "recent": 1, "misses": [[1, 1798283434.84871]], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}, "due_date": {"first_at": 1798283434.84871, "seen": 1, "recent": 1, "misses": [], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}, "pay_link": {"first_at": 1798283434.84871, "seen": 1, "recent": 1, "misses": [], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}, "no_discount": {"first_at": 1798283434.84871, "seen": 1, "recent": 1, "misses": [], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}}');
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
CREATE INDEX "core_token_user_id_3f64e583" ON "core_token" ("user_id");
CREATE UNIQUE INDEX "one_release" ON "core_event" ("run_id") WHERE "type" IN ('run.passed', 'run.approved');
CREATE INDEX "events_to_address" ON "core_event" ("id") WHERE NOT "addressed";
CREATE UNIQUE INDEX "rubrics_rubric_reviewers_rubric_id_user_id_bc4da78c_uniq" ON "rubrics_rubric_reviewers" ("rubric_id", "user_id");
CREATE INDEX "rubrics_rubric_reviewers_rubric_id_9838632e" ON "rubrics_rubric_reviewers" ("rubric_id");
CREATE INDEX "rubrics_rubric_reviewers_user_id_002f79a5" ON "rubrics_rubric_reviewers" ("user_id");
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
CREATE INDEX "rubrics_rubricversion_author_id_23ee276b" ON "rubrics_rubricversion" ("author_id");
CREATE INDEX "rubrics_rubricversion_rubric_id_2e419d7f" ON "rubrics_rubricversion" ("rubric_id");
CREATE INDEX "runs_of_pipelines" ON "runs_run" ("pipeline_run_id") WHERE "pipeline_run_id" IS NOT NULL;
CREATE INDEX "pipelines_pipelinerun_reference_089215e3" ON "pipelines_pipelinerun" ("reference");
CREATE INDEX "pipelines_pipelinerun_deadline_ada41579" ON "pipelines_pipelinerun" ("deadline");
CREATE INDEX "pipelines_pipelinerun_comparison_id_2ddbb0c5" ON "pipelines_pipelinerun" ("comparison_id");
CREATE INDEX "pipelines_pipelinerun_pipeline_id_a666c2d0" ON "pipelines_pipelinerun" ("pipeline_id");
CREATE INDEX "pipelines_pipelinerun_submitter_id_69fef769" ON "pipelines_pipelinerun" ("submitter_id");
CREATE INDEX "pipelines_pipelinerun_version_id_7cfb22a5" ON "pipelines_pipelinerun" ("version_id");
CREATE INDEX "pipelines_comparison_by_id_e1e02183" ON "pipelines_comparison" ("by_id");
CREATE INDEX "pipelines_comparison_first_id_c6790a67" ON "pipelines_comparison" ("first_id");
CREATE INDEX "pipelines_comparison_second_id_4f753cc9" ON "pipelines_comparison" ("second_id");
CREATE INDEX "pipelines_pipelineversion_author_id_3baca5da" ON "pipelines_pipelineversion" ("author_id");
CREATE INDEX "pipelines_pipelineversion_pipeline_id_f8b81333" ON "pipelines_pipelineversion" ("pipeline_id");
CREATE INDEX "pipelines_steprun_updated_at_59f82bbc" ON "pipelines_steprun" ("updated_at");
CREATE INDEX "pipelines_steprun_run_id_d042ad8d" ON "pipelines_steprun" ("run_id");
CREATE INDEX "steps_by_status" ON "pipelines_steprun" ("status");
CREATE INDEX "django_session_expire_date_a5c62663" ON "django_session" ("expire_date");
CREATE INDEX "trials_to_take" ON "studio_trial" ("status");
CREATE INDEX "studio_case_slug_2427f0e8" ON "studio_case" ("slug");
CREATE INDEX "studio_case_run_id_c8a0e172" ON "studio_case" ("run_id");
CREATE INDEX "studio_trial_updated_at_b3b92d82" ON "studio_trial" ("updated_at");
CREATE INDEX "studio_trial_slug_8585986f" ON "studio_trial" ("slug");
CREATE INDEX "studio_trial_by_id_f9182b23" ON "studio_trial" ("by_id");
CREATE INDEX "studio_change_run_id_85bdca5f" ON "studio_change" ("run_id");
CREATE INDEX "studio_change_trial_id_b5df6857" ON "studio_change" ("trial_id");
CREATE INDEX "studio_rubricdraft_author_id_712f9425" ON "studio_rubricdraft" ("author_id");
CREATE UNIQUE INDEX "one_open_alert" ON "trends_alert" ("rubric_id", "criterion") WHERE "closed_at" IS NULL;
CREATE INDEX "trends_alert_rubric_id_60ea249d" ON "trends_alert" ("rubric_id");
CREATE INDEX "trends_entry_run_id_d25780a6" ON "trends_entry" ("run_id");
CREATE INDEX "entries_by_time" ON "trends_entry" ("rubric_id", "at");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_migrations',37);
INSERT INTO "sqlite_sequence" VALUES('django_content_type',49);
INSERT INTO "sqlite_sequence" VALUES('auth_permission',196);
INSERT INTO "sqlite_sequence" VALUES('auth_group',0);
INSERT INTO "sqlite_sequence" VALUES('axes_accessattempt',0);
INSERT INTO "sqlite_sequence" VALUES('axes_accesslog',0);
INSERT INTO "sqlite_sequence" VALUES('core_event',4);
INSERT INTO "sqlite_sequence" VALUES('rubrics_rubric',2);
INSERT INTO "sqlite_sequence" VALUES('runs_run',4);
INSERT INTO "sqlite_sequence" VALUES('runs_round',4);
INSERT INTO "sqlite_sequence" VALUES('runs_idempotencykey',0);
INSERT INTO "sqlite_sequence" VALUES('delivery_webhook',0);
INSERT INTO "sqlite_sequence" VALUES('escalations_decision',3);
INSERT INTO "sqlite_sequence" VALUES('escalations_savededit',0);
INSERT INTO "sqlite_sequence" VALUES('rubrics_rubricversion',2);
INSERT INTO "sqlite_sequence" VALUES('pipelines_pipeline',0);
INSERT INTO "sqlite_sequence" VALUES('pipelines_comparison',0);
INSERT INTO "sqlite_sequence" VALUES('pipelines_pipelineversion',0);
INSERT INTO "sqlite_sequence" VALUES('pipelines_steprun',0);
INSERT INTO "sqlite_sequence" VALUES('core_user',2);
INSERT INTO "sqlite_sequence" VALUES('core_auditevent',13);
INSERT INTO "sqlite_sequence" VALUES('core_token',2);
INSERT INTO "sqlite_sequence" VALUES('runs_result',24);
INSERT INTO "sqlite_sequence" VALUES('escalations_escalation',5);
INSERT INTO "sqlite_sequence" VALUES('trends_entry',12);
INSERT INTO "sqlite_sequence" VALUES('trends_rollup',8);
INSERT INTO "sqlite_sequence" VALUES('runs_finding',3);
COMMIT;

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
INSERT INTO "auth_permission" VALUES(197,50,'add_sentform','Can add sent form');
INSERT INTO "auth_permission" VALUES(198,50,'change_sentform','Can change sent form');
INSERT INTO "auth_permission" VALUES(199,50,'delete_sentform','Can delete sent form');
INSERT INTO "auth_permission" VALUES(200,50,'view_sentform','Can view sent form');
INSERT INTO "auth_permission" VALUES(201,51,'add_intake','Can add intake');
INSERT INTO "auth_permission" VALUES(202,51,'change_intake','Can change intake');
INSERT INTO "auth_permission" VALUES(203,51,'delete_intake','Can delete intake');
INSERT INTO "auth_permission" VALUES(204,51,'view_intake','Can view intake');
INSERT INTO "auth_permission" VALUES(205,52,'add_editor','Can add editor');
INSERT INTO "auth_permission" VALUES(206,52,'change_editor','Can change editor');
INSERT INTO "auth_permission" VALUES(207,52,'delete_editor','Can delete editor');
INSERT INTO "auth_permission" VALUES(208,52,'view_editor','Can view editor');
INSERT INTO "auth_permission" VALUES(209,53,'add_verdicts','Can add verdicts');
INSERT INTO "auth_permission" VALUES(210,53,'change_verdicts','Can change verdicts');
INSERT INTO "auth_permission" VALUES(211,53,'delete_verdicts','Can delete verdicts');
INSERT INTO "auth_permission" VALUES(212,53,'view_verdicts','Can view verdicts');
CREATE TABLE "axes_accessattempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "get_data" text NOT NULL, "post_data" text NOT NULL, "failures_since_start" integer unsigned NOT NULL CHECK ("failures_since_start" >= 0));
CREATE TABLE "axes_accessattemptexpiration" ("access_attempt_id" integer NOT NULL PRIMARY KEY REFERENCES "axes_accessattempt" ("id") DEFERRABLE INITIALLY DEFERRED, "expires_at" datetime NOT NULL);
CREATE TABLE "axes_accessfailurelog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "locked_out" bool NOT NULL);
CREATE TABLE "axes_accesslog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "logout_time" datetime NULL, "session_hash" varchar(64) NOT NULL);
CREATE TABLE "core_auditevent" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "action" varchar(40) NOT NULL, "run_id" bigint NULL, "decision_id" bigint NULL, "subject" varchar(250) NOT NULL, "actor_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "core_auditevent" VALUES(1,'2026-12-25 18:24:49.540945','rubric.published',NULL,NULL,'invoice v1',NULL);
INSERT INTO "core_auditevent" VALUES(2,'2026-12-25 18:24:51.475334','rubric.published',NULL,NULL,'invoice v2',NULL);
INSERT INTO "core_auditevent" VALUES(3,'2026-12-25 18:24:53.643774','user.added',NULL,NULL,'root (admin)',NULL);
INSERT INTO "core_auditevent" VALUES(4,'2026-12-25 18:24:55.517724','token.added',NULL,NULL,'rl_TtwEYn… for root',NULL);
INSERT INTO "core_auditevent" VALUES(5,'2026-12-25 18:24:58.410595','run.submitted',1,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(6,'2026-12-25 18:25:01.513867','run.submitted',2,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(7,'2026-12-25 18:25:01.652012','item.held',2,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(8,'2026-12-25 18:25:01.657171','run.seen',2,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(9,'2026-12-25 18:25:01.673099','item.edit',2,1,'',1);
INSERT INTO "core_auditevent" VALUES(10,'2026-12-25 18:25:01.694447','run.submitted',3,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(11,'2026-12-25 18:25:01.834085','item.held',3,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(12,'2026-12-25 18:25:01.838645','run.seen',3,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(13,'2026-12-25 18:25:01.853493','item.approve',3,2,'',1);
INSERT INTO "core_auditevent" VALUES(14,'2026-12-25 18:25:01.869458','run.submitted',4,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(15,'2026-12-25 18:25:02.014275','item.held',4,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(16,'2026-12-25 18:25:02.020756','run.seen',4,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(17,'2026-12-25 18:25:02.037707','item.reject',4,3,'',1);
INSERT INTO "core_auditevent" VALUES(18,'2026-12-25 18:25:02.054804','run.submitted',5,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(19,'2026-12-25 18:25:02.140997','item.held',5,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(20,'2026-12-25 18:25:02.147116','run.seen',5,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(21,'2026-12-25 18:25:02.200051','item.send_back',5,4,'',1);
INSERT INTO "core_auditevent" VALUES(22,'2026-12-25 18:25:02.348057','run.submitted',6,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(23,'2026-12-25 18:25:02.422938','run.submitted',7,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(24,'2026-12-25 18:25:02.580135','finding.marked_wrong',7,NULL,'total',1);
INSERT INTO "core_auditevent" VALUES(25,'2026-12-25 18:25:02.584113','run.seen',7,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(26,'2026-12-25 18:25:06.981010','cases.saved',NULL,NULL,'invoice: 1',NULL);
INSERT INTO "core_auditevent" VALUES(27,'2026-12-25 18:25:08.854455','pipeline.saved',NULL,NULL,'job v1',NULL);
INSERT INTO "core_auditevent" VALUES(28,'2026-12-25 18:25:08.857638','pipeline.published',NULL,NULL,'job v1',NULL);
INSERT INTO "core_auditevent" VALUES(29,'2026-12-25 18:25:08.983311','pipeline.started',NULL,NULL,'7e4de805-8721-4c3c-b756-638fe4c68f53',1);
INSERT INTO "core_auditevent" VALUES(30,'2026-12-25 18:25:09.088760','run.submitted',8,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(31,'2026-12-25 18:25:09.309428','pipeline.started',NULL,NULL,'904a42af-5f8d-4f37-b123-f39a4b71ff15',1);
INSERT INTO "core_auditevent" VALUES(32,'2026-12-25 18:25:09.391422','run.submitted',9,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(33,'2026-12-25 18:25:09.811119','pipeline.started',NULL,NULL,'1c04e55a-ad1f-4125-a84d-0cb3bafbedbf',1);
INSERT INTO "core_auditevent" VALUES(34,'2026-12-25 18:25:09.993648','run.submitted',10,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(35,'2026-12-27 14:05:25.462629','rubric.published',NULL,NULL,'chat v1',NULL);
INSERT INTO "core_auditevent" VALUES(36,'2026-12-27 14:05:26.024574','rubric.published',NULL,NULL,'refund v1',NULL);
INSERT INTO "core_auditevent" VALUES(37,'2026-12-27 14:05:27.661985','run.submitted',11,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(38,'2026-12-27 14:05:27.793000','run.submitted',12,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(39,'2026-12-27 14:05:27.901854','run.submitted',13,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(40,'2026-12-27 14:05:28.023004','item.edit',12,5,'',1);
INSERT INTO "core_auditevent" VALUES(41,'2026-12-27 14:05:28.059801','run.submitted',14,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(42,'2026-12-27 14:05:28.099261','run.draft_sent',14,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(43,'2026-12-27 14:05:28.270048','run.submitted',15,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(44,'2026-12-27 14:05:28.340562','run.submitted',16,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(45,'2026-12-27 14:05:32.450697','run.seen',13,NULL,'',1);
INSERT INTO "core_auditevent" VALUES(46,'2026-12-27 14:05:33.182884','run.submitted',17,NULL,'',NULL);
CREATE TABLE "core_event" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL, "type" varchar(20) NOT NULL, "at" datetime NOT NULL, "state" text NOT NULL, "addressed" bool NOT NULL, "pipeline_run_id" bigint NULL, "run_id" bigint NULL);
INSERT INTO "core_event" VALUES(1,'699b3d0267d245f198ed5231067a228c','run.passed','2026-12-25 18:25:01.448219','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 2}',1,NULL,1);
INSERT INTO "core_event" VALUES(2,'8ed0c7800a32456fb31fa33c16f580bd','run.escalated','2026-12-25 18:25:01.586060','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1,NULL,2);
INSERT INTO "core_event" VALUES(3,'b7a1a2ecb0124b4b8d74a1fa795d0f28','run.approved','2026-12-25 18:25:01.677050','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1,NULL,2);
INSERT INTO "core_event" VALUES(4,'73c41ba3fa0643f7a655e52197124c3f','run.escalated','2026-12-25 18:25:01.767525','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1,NULL,3);
INSERT INTO "core_event" VALUES(5,'5793ad8691bd4d34a5b454f71930aec0','run.approved','2026-12-25 18:25:01.856930','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1,NULL,3);
INSERT INTO "core_event" VALUES(6,'150d29490dbe438b9edb416d4ca9ebfa','run.escalated','2026-12-25 18:25:01.987059','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1,NULL,4);
INSERT INTO "core_event" VALUES(7,'cf88a5858e9041e4b3a4970f7a375d0f','run.rejected','2026-12-25 18:25:02.041188','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1,NULL,4);
INSERT INTO "core_event" VALUES(8,'8faf426b41534a50803070ffffbb27f6','run.escalated','2026-12-25 18:25:02.088387','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1,NULL,5);
INSERT INTO "core_event" VALUES(9,'d580fcb92c26417e9a4472e93da65f6d','run.passed','2026-12-25 18:25:02.297235','{"attempt": 2, "stop_reason": "passed", "stuck_at": "", "best_round": 3}',1,NULL,5);
INSERT INTO "core_event" VALUES(10,'7fc67727688b45e7a8161a93905342b5','run.passed','2026-12-25 18:25:02.396748','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 1}',1,NULL,6);
INSERT INTO "core_event" VALUES(11,'e4626b1c38894e4d9fc8596574671e54','run.escalated','2026-12-25 18:25:02.500217','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1,NULL,7);
INSERT INTO "core_event" VALUES(12,'7048f323a1894c6995300b19b6a0e65c','run.passed','2026-12-25 18:25:09.187279','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 1}',1,NULL,8);
INSERT INTO "core_event" VALUES(13,'84be24e1b2ff4ce882b29c51dde4479f','pipeline.done','2026-12-25 18:25:09.231444','{}',1,1,NULL);
INSERT INTO "core_event" VALUES(14,'0e712708583c4000a4bbe8c31e016ae9','run.escalated','2026-12-25 18:25:09.489286','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1,NULL,9);
INSERT INTO "core_event" VALUES(15,'57fdc651a4d843aa9d92eafe7f42de85','pipeline.failed','2026-12-25 18:25:09.924614','{}',1,3,NULL);
INSERT INTO "core_event" VALUES(16,'f7dee6867cb24588b65dd7ed23c7bbce','run.passed','2026-12-27 14:05:27.276137','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 2}',1,NULL,10);
INSERT INTO "core_event" VALUES(17,'8a1f7e0edbc1493a92e8e34e485467c4','run.passed','2026-12-27 14:05:27.763055','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 1}',1,NULL,11);
INSERT INTO "core_event" VALUES(18,'952d5a88b853421db1e51bd69c9661b0','run.escalated','2026-12-27 14:05:27.871486','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 1}',1,NULL,12);
INSERT INTO "core_event" VALUES(19,'b3659bdbc339411d8ab92ae4f0aeef26','run.escalated','2026-12-27 14:05:27.974071','{"attempt": 1, "stop_reason": "max_rounds", "stuck_at": "checks", "best_round": 1}',1,NULL,13);
INSERT INTO "core_event" VALUES(20,'3f32ce89c4444b45a3bf5290d257d021','run.approved','2026-12-27 14:05:28.028436','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 1}',1,NULL,12);
INSERT INTO "core_event" VALUES(21,'0ed9b22e2dc3455caa891a80ca3c4d1c','run.awaiting_draft','2026-12-27 14:05:28.079442','{"attempt": 1, "round": 1, "stop_reason": "", "stuck_at": "", "best_round": null}',1,NULL,14);
INSERT INTO "core_event" VALUES(22,'5c6c20ad9a384566aa18ac2c7fb8fa5e','run.passed','2026-12-27 14:05:28.189597','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 2}',1,NULL,14);
INSERT INTO "core_event" VALUES(23,'dd7fb31c5ce6431abefe377174dc4bce','run.passed','2026-12-27 14:05:28.279512','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 1}',1,NULL,15);
INSERT INTO "core_event" VALUES(24,'ae3f7add4a5f489c9c713fd3dbb1951e','run.escalated','2026-12-27 14:05:28.352754','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1,NULL,16);
CREATE TABLE "core_mark" ("name" varchar(50) NOT NULL PRIMARY KEY, "at" datetime NOT NULL, "number" bigint NOT NULL);
INSERT INTO "core_mark" VALUES('tally','2026-12-25 18:25:02.163095',0);
INSERT INTO "core_mark" VALUES('test cases','2026-12-25 18:25:06.979415',0);
CREATE TABLE "core_modelprice" ("model" varchar(200) NOT NULL PRIMARY KEY, "input" decimal NOT NULL, "output" decimal NOT NULL, "cache_read" decimal NULL, "cache_write" decimal NULL);
CREATE TABLE "core_sentform" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(64) NOT NULL, "content" varchar(64) NOT NULL, "led_to" text NOT NULL, "at" datetime NOT NULL, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "a_form_acts_once" UNIQUE ("user_id", "key"));
CREATE TABLE "core_token" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL UNIQUE, "hint" varchar(12) NOT NULL, "created_at" datetime NOT NULL, "revoked_at" datetime NULL, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "name" varchar(100) NOT NULL);
INSERT INTO "core_token" VALUES(1,'63236bec00f6df44c25521b2e4e7a551f6119f2eb3707a010566ca56ab892118','rl_TtwEYn','2026-12-25 18:24:55.517261',NULL,1,'');
CREATE TABLE "core_user" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "password" varchar(128) NOT NULL, "last_login" datetime NULL, "is_superuser" bool NOT NULL, "username" varchar(150) NOT NULL UNIQUE, "first_name" varchar(150) NOT NULL, "last_name" varchar(150) NOT NULL, "email" varchar(254) NOT NULL, "is_staff" bool NOT NULL, "is_active" bool NOT NULL, "date_joined" datetime NOT NULL, "role" varchar(10) NOT NULL, "session_epoch" integer unsigned NOT NULL CHECK ("session_epoch" >= 0));
INSERT INTO "core_user" VALUES(1,'pbkdf2_sha256$1000000$FEu9kTtQQehrdkZvT0BA0k$uob/2HrXXQHLhuUEvIwYR1klxomL6IWUenifo0AInlw=',NULL,0,'root','','','',0,1,'2026-12-25 18:24:53.339134','admin',0);
CREATE TABLE "core_user_groups" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "core_user_user_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "core_workerseen" ("name" varchar(200) NOT NULL PRIMARY KEY, "at" datetime NOT NULL, "busy" integer unsigned NOT NULL CHECK ("busy" >= 0), "threads" integer unsigned NOT NULL CHECK ("threads" >= 0));
CREATE TABLE "delivery_attempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "seconds" real NOT NULL, "succeeded" bool NOT NULL, "outcome" varchar(300) NOT NULL, "delivery_id" bigint NOT NULL REFERENCES "delivery_delivery" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "delivery_delivery" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL, "channel" varchar(10) NOT NULL, "notice" text NULL, "state" varchar(10) NOT NULL, "tries" integer unsigned NOT NULL CHECK ("tries" >= 0), "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "not_before" datetime NOT NULL, "created_at" datetime NOT NULL, "event_id" bigint NULL REFERENCES "core_event" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "webhook_id" bigint NULL REFERENCES "delivery_webhook" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "delivery_webhook" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "url" varchar(2000) NOT NULL, "secret" varchar(100) NOT NULL, "created_at" datetime NOT NULL, "removed_at" datetime NULL, "gets_pipelines" bool NOT NULL, "gets_awaiting_draft" bool NOT NULL);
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
INSERT INTO "django_content_type" VALUES(50,'core','sentform');
INSERT INTO "django_content_type" VALUES(51,'runs','intake');
INSERT INTO "django_content_type" VALUES(52,'escalations','editor');
INSERT INTO "django_content_type" VALUES(53,'escalations','verdicts');
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'contenttypes','0001_initial','2026-12-25 18:24:47.945945');
INSERT INTO "django_migrations" VALUES(2,'contenttypes','0002_remove_content_type_name','2026-12-25 18:24:47.951258');
INSERT INTO "django_migrations" VALUES(3,'auth','0001_initial','2026-12-25 18:24:47.960299');
INSERT INTO "django_migrations" VALUES(4,'auth','0002_alter_permission_name_max_length','2026-12-25 18:24:47.966159');
INSERT INTO "django_migrations" VALUES(5,'auth','0003_alter_user_email_max_length','2026-12-25 18:24:47.969751');
INSERT INTO "django_migrations" VALUES(6,'auth','0004_alter_user_username_opts','2026-12-25 18:24:47.973286');
INSERT INTO "django_migrations" VALUES(7,'auth','0005_alter_user_last_login_null','2026-12-25 18:24:47.976757');
INSERT INTO "django_migrations" VALUES(8,'auth','0006_require_contenttypes_0002','2026-12-25 18:24:47.977565');
INSERT INTO "django_migrations" VALUES(9,'auth','0007_alter_validators_add_error_messages','2026-12-25 18:24:47.980948');
INSERT INTO "django_migrations" VALUES(10,'auth','0008_alter_user_username_max_length','2026-12-25 18:24:47.984330');
INSERT INTO "django_migrations" VALUES(11,'auth','0009_alter_user_last_name_max_length','2026-12-25 18:24:47.987694');
INSERT INTO "django_migrations" VALUES(12,'auth','0010_alter_group_name_max_length','2026-12-25 18:24:47.991732');
INSERT INTO "django_migrations" VALUES(13,'auth','0011_update_proxy_permissions','2026-12-25 18:24:47.995034');
INSERT INTO "django_migrations" VALUES(14,'auth','0012_alter_user_first_name_max_length','2026-12-25 18:24:47.998384');
INSERT INTO "django_migrations" VALUES(15,'axes','0001_initial','2026-12-25 18:24:48.001310');
INSERT INTO "django_migrations" VALUES(16,'axes','0002_auto_20151217_2044','2026-12-25 18:24:48.025237');
INSERT INTO "django_migrations" VALUES(17,'axes','0003_auto_20160322_0929','2026-12-25 18:24:48.034883');
INSERT INTO "django_migrations" VALUES(18,'axes','0004_auto_20181024_1538','2026-12-25 18:24:48.076811');
INSERT INTO "django_migrations" VALUES(19,'axes','0005_remove_accessattempt_trusted','2026-12-25 18:24:48.081056');
INSERT INTO "django_migrations" VALUES(20,'axes','0006_remove_accesslog_trusted','2026-12-25 18:24:48.084903');
INSERT INTO "django_migrations" VALUES(21,'axes','0007_alter_accessattempt_unique_together','2026-12-25 18:24:48.091861');
INSERT INTO "django_migrations" VALUES(22,'axes','0008_accessfailurelog','2026-12-25 18:24:48.094676');
INSERT INTO "django_migrations" VALUES(23,'axes','0009_add_session_hash','2026-12-25 18:24:48.098240');
INSERT INTO "django_migrations" VALUES(24,'axes','0010_accessattemptexpiration','2026-12-25 18:24:48.100636');
INSERT INTO "django_migrations" VALUES(25,'core','0001_initial','2026-12-25 18:24:48.121451');
INSERT INTO "django_migrations" VALUES(26,'core','0002_studio_and_pipelines','2026-12-25 18:24:48.128311');
INSERT INTO "django_migrations" VALUES(27,'rubrics','0001_initial','2026-12-25 18:24:48.162071');
INSERT INTO "django_migrations" VALUES(28,'runs','0001_initial','2026-12-25 18:24:48.405228');
INSERT INTO "django_migrations" VALUES(29,'delivery','0001_initial','2026-12-25 18:24:48.454272');
INSERT INTO "django_migrations" VALUES(30,'delivery','0002_studio_and_pipelines','2026-12-25 18:24:48.460618');
INSERT INTO "django_migrations" VALUES(31,'escalations','0001_initial','2026-12-25 18:24:48.715039');
INSERT INTO "django_migrations" VALUES(32,'rubrics','0002_studio_and_pipelines','2026-12-25 18:24:48.735503');
INSERT INTO "django_migrations" VALUES(33,'runs','0002_studio_and_pipelines','2026-12-25 18:24:48.804303');
INSERT INTO "django_migrations" VALUES(34,'pipelines','0001_initial','2026-12-25 18:24:49.036650');
INSERT INTO "django_migrations" VALUES(35,'sessions','0001_initial','2026-12-25 18:24:49.040302');
INSERT INTO "django_migrations" VALUES(36,'studio','0001_initial','2026-12-25 18:24:49.254090');
INSERT INTO "django_migrations" VALUES(37,'trends','0001_initial','2026-12-25 18:24:49.370037');
INSERT INTO "django_migrations" VALUES(38,'core','0003_forms_sent_once','2026-12-27 14:05:23.100632');
INSERT INTO "django_migrations" VALUES(39,'delivery','0003_callers_that_write','2026-12-27 14:05:23.120180');
INSERT INTO "django_migrations" VALUES(40,'escalations','0002_one_way_to_release','2026-12-27 14:05:24.031133');
INSERT INTO "django_migrations" VALUES(41,'escalations','0003_decisions_as_jobs','2026-12-27 14:05:24.034355');
INSERT INTO "django_migrations" VALUES(42,'escalations','0004_forms_sent_once','2026-12-27 14:05:24.212167');
INSERT INTO "django_migrations" VALUES(43,'escalations','0005_callers_that_wait','2026-12-27 14:05:24.372397');
INSERT INTO "django_migrations" VALUES(44,'pipelines','0002_stalled_steps','2026-12-27 14:05:24.408552');
INSERT INTO "django_migrations" VALUES(45,'runs','0003_one_way_to_release','2026-12-27 14:05:24.686993');
INSERT INTO "django_migrations" VALUES(46,'runs','0004_digest_idempotency_keys','2026-12-27 14:05:24.736899');
INSERT INTO "django_migrations" VALUES(47,'runs','0005_callers_that_write','2026-12-27 14:05:25.122141');
INSERT INTO "django_migrations" VALUES(48,'runs','0006_examined_and_evidence','2026-12-27 14:05:25.172636');
INSERT INTO "django_migrations" VALUES(49,'studio','0002_whom_a_case_is_about','2026-12-27 14:05:25.214371');
INSERT INTO "django_migrations" VALUES(50,'studio','0003_forms_sent_once','2026-12-27 14:05:25.244674');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
CREATE TABLE "escalations_decision" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "action" varchar(10) NOT NULL, "at" datetime NOT NULL, "commit_at" datetime NULL, "override" bool NOT NULL, "round" integer unsigned NULL CHECK ("round" >= 0), "unchanged" bool NOT NULL, "four_eyes" bool NOT NULL, "words_changed" integer unsigned NOT NULL CHECK ("words_changed" >= 0), "listed_reason" text NOT NULL, "reason" text NOT NULL, "text" text NULL, "input_patch" text NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "escalation_id" bigint NOT NULL UNIQUE REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "not_before" datetime NOT NULL, "overridden" text NOT NULL, "overruled" text NOT NULL, "status" varchar(10) NOT NULL, "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "unjudged" text NOT NULL, "updated_at" datetime NOT NULL, "input_replaced" text NULL);
INSERT INTO "escalations_decision" VALUES(1,'edit','2026-12-25 18:25:01.672060',NULL,0,1,0,0,1,'','','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,1,2,1,0,'2026-12-27 14:05:23.442010','[]','[]','done',0,'[]','2026-12-27 14:05:23.674830',NULL);
INSERT INTO "escalations_decision" VALUES(2,'approve','2026-12-25 18:25:01.852693',NULL,1,1,1,0,0,'','Agreed by phone','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',NULL,1,3,2,0,'2026-12-27 14:05:23.442010','[]','[]','done',0,'[]','2026-12-27 14:05:23.674830',NULL);
INSERT INTO "escalations_decision" VALUES(3,'reject','2026-12-25 18:25:02.036948',NULL,0,1,1,0,0,'Duplicate','Duplicate','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',NULL,1,4,3,0,'2026-12-27 14:05:23.442010','[]','[]','done',0,'[]','2026-12-27 14:05:23.674830',NULL);
INSERT INTO "escalations_decision" VALUES(4,'send_back','2026-12-25 18:25:02.199253',NULL,0,1,1,0,0,'','Add the date','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042','{"note": "x"}',1,5,4,0,'2026-12-27 14:05:23.442010','[]','[]','done',0,'[]','2026-12-27 14:05:23.674830',NULL);
INSERT INTO "escalations_decision" VALUES(5,'edit','2026-12-27 14:05:28.020994',NULL,0,1,0,0,1,'','','{"amount": 200}',NULL,1,12,7,0,'2026-12-27 14:05:28.016796','[]','[]','done',0,'[]','2026-12-27 14:05:28.016786',NULL);
CREATE TABLE "escalations_editor" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "mended_input" bool NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "escalations_escalation" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "kind" varchar(12) NOT NULL, "state" varchar(10) NOT NULL, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "held_by_rule" bool NOT NULL, "priority" integer NOT NULL, "opened_at" datetime NOT NULL, "due_at" datetime NOT NULL, "closed_at" datetime NULL, "edit_id" bigint NULL REFERENCES "escalations_decision" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "claimant_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "claimed_until" datetime NULL, "came_back_at" datetime NULL, "assignee_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "awaited_until" datetime NULL);
INSERT INTO "escalations_escalation" VALUES(1,'review','closed',3,0,0,'2026-12-25 18:25:01.586431','2026-12-25 22:25:01.586321','2026-12-25 18:25:01.676428',NULL,1,2,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "escalations_escalation" VALUES(2,'review','closed',3,0,0,'2026-12-25 18:25:01.768312','2026-12-25 22:25:01.768250','2026-12-25 18:25:01.856421',NULL,1,3,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "escalations_escalation" VALUES(3,'review','closed',3,0,0,'2026-12-25 18:25:01.987262','2026-12-25 22:25:01.987162','2026-12-25 18:25:02.040660',NULL,1,4,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "escalations_escalation" VALUES(4,'review','closed',3,0,0,'2026-12-25 18:25:02.088577','2026-12-25 22:25:02.088490','2026-12-25 18:25:02.203075',NULL,1,5,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "escalations_escalation" VALUES(5,'review','open',1,0,0,'2026-12-25 18:25:02.500367','2026-12-25 22:25:02.500297',NULL,NULL,1,7,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "escalations_escalation" VALUES(6,'review','open',1,0,0,'2026-12-25 18:25:09.489434','2026-12-25 22:25:09.489364',NULL,NULL,1,9,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "escalations_escalation" VALUES(7,'review','closed',3,1,0,'2026-12-27 14:05:27.871852','2026-12-27 18:05:27.871630','2026-12-27 14:05:28.027585',NULL,3,12,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "escalations_escalation" VALUES(8,'review','open',1,0,0,'2026-12-27 14:05:27.974265','2026-12-27 18:05:27.974159',NULL,NULL,3,13,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "escalations_escalation" VALUES(9,'review','open',1,0,0,'2026-12-27 14:05:28.353073','2026-12-27 18:05:28.352911',NULL,NULL,2,16,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE "escalations_label" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "verdict" varchar(10) NOT NULL, "criterion" varchar(64) NOT NULL, "finding" integer unsigned NULL CHECK ("finding" >= 0), "detail" text NOT NULL, "at" datetime NOT NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "escalations_label" VALUES(1,1,'wrong','total',0,'','2026-12-25 18:25:02.579592',1,7);
CREATE TABLE "escalations_savededit" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NULL CHECK ("round" >= 0), "escalation_id" bigint NOT NULL REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "reason" text NOT NULL, "action" varchar(10) NOT NULL, "input_patch" text NULL, "revision" integer unsigned NOT NULL CHECK ("revision" >= 0), "window" varchar(32) NOT NULL, "text" text NULL, CONSTRAINT "one_saved_edit" UNIQUE ("escalation_id", "user_id"));
INSERT INTO "escalations_savededit" VALUES(1,1,5,1,'','edit',NULL,0,'','Half an edit');
INSERT INTO "escalations_savededit" VALUES(2,1,8,1,'','edit',NULL,1,'','{"amount": 30}');
CREATE TABLE "escalations_skip" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "escalation_id" bigint NOT NULL REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "escalations_verdicts" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL, "results" text NOT NULL, "told_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "pipelines_comparison" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "created_at" datetime NOT NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "first_id" bigint NOT NULL REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED, "second_id" bigint NOT NULL REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "pipelines_pipeline" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "current_id" bigint NULL UNIQUE REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "pipelines_pipeline" VALUES(1,'job','job',1);
CREATE TABLE "pipelines_pipelinerun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "reference" varchar(200) NULL, "status" varchar(10) NOT NULL, "checked" bool NOT NULL, "created_at" datetime NOT NULL, "updated_at" datetime NOT NULL, "finished_at" datetime NULL, "erased_at" datetime NULL, "deadline" datetime NULL, "seconds_left" real NULL, "spent_before" decimal NOT NULL, "error" text NOT NULL, "metadata" text NOT NULL, "output" text NULL, "input" text NOT NULL, "comparison_id" bigint NULL REFERENCES "pipelines_comparison" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_id" bigint NOT NULL REFERENCES "pipelines_pipeline" ("id") DEFERRABLE INITIALLY DEFERRED, "submitter_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "pipelines_pipelinerun" VALUES(1,'7e4de80587214c3cb756638fe4c68f53','T','done',1,'2026-12-25 18:25:08.980784','2026-12-25 18:25:09.229513','2026-12-25 18:25:09.229507',NULL,NULL,NULL,0,'','{"k": 1}','"Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042"','{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}',NULL,1,1,1);
INSERT INTO "pipelines_pipelinerun" VALUES(2,'904a42af5f8d4f37b123f39a4b71ff15','T','waiting',0,'2026-12-25 18:25:09.307640','2026-12-25 18:25:09.743025',NULL,NULL,NULL,NULL,0,'','{"k": 1}',NULL,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}',NULL,1,1,1);
INSERT INTO "pipelines_pipelinerun" VALUES(3,'1c04e55aad1f4125a84d0cb3bafbedbf','T','failed',0,'2026-12-25 18:25:09.809382','2026-12-25 18:25:09.924178','2026-12-25 18:25:09.924171',NULL,NULL,NULL,0,'both.a: the model''s server answered 400: {"error": {"message": ""}}','{"k": 1}',NULL,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}',NULL,1,1,1);
CREATE TABLE "pipelines_pipelineversion" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "note" varchar(500) NOT NULL, "saved_at" datetime NOT NULL, "source" text NOT NULL, "author_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_id" bigint NOT NULL REFERENCES "pipelines_pipeline" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_pipeline_version" UNIQUE ("pipeline_id", "number"));
INSERT INTO "pipelines_pipelineversion" VALUES(1,1,'','2026-12-25 18:25:08.854009','{
 "slug": "job",
 "steps": [
  {
   "id": "both",
   "parallel": [
    {
     "id": "a",
     "prompt": {
      "instructions": "<a>"
     }
    },
    {
     "id": "b",
     "value": "1 + 1"
    }
   ]
  },
  {
   "id": "reply",
   "review": {
    "rubric": "invoice"
   }
  }
 ]
}',NULL,1);
CREATE TABLE "pipelines_steprun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "status" varchar(10) NOT NULL, "updated_at" datetime NOT NULL, "not_before" datetime NOT NULL, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "path" varchar(400) NOT NULL, "trial" bool NOT NULL, "started_at" datetime NULL, "finished_at" datetime NULL, "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "waits" integer unsigned NOT NULL CHECK ("waits" >= 0), "calls" integer unsigned NOT NULL CHECK ("calls" >= 0), "input_tokens" bigint unsigned NOT NULL CHECK ("input_tokens" >= 0), "output_tokens" bigint unsigned NOT NULL CHECK ("output_tokens" >= 0), "cost_usd" decimal NULL, "stalled" bool NOT NULL, "recorded" bool NOT NULL, "needs_person" bool NOT NULL, "error" text NOT NULL, "output" text NULL, "tool_results" text NOT NULL, "progress" text NOT NULL, "pipeline_run_id" bigint NOT NULL REFERENCES "pipelines_pipelinerun" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_step_per_path" UNIQUE ("pipeline_run_id", "path"));
INSERT INTO "pipelines_steprun" VALUES(1,'done','2026-12-25 18:25:09.085184','2026-12-25 18:26:09.077198',2,0,'both.a',0,'2026-12-25 18:25:09.079589','2026-12-25 18:25:09.085184',0,0,1,60,40,0.00052,0,0,0,'','"Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042"','[]','{}',1,NULL);
INSERT INTO "pipelines_steprun" VALUES(2,'done','2026-12-25 18:25:09.227754','2026-12-25 18:25:09.086669',1,0,'reply',0,'2026-12-25 18:25:09.086709','2026-12-25 18:25:09.227754',0,0,0,0,0,0,0,0,0,'','"Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042"','[]','{}',1,8);
INSERT INTO "pipelines_steprun" VALUES(3,'done','2026-12-25 18:25:09.388018','2026-12-25 18:26:09.381052',2,0,'both.a',0,'2026-12-25 18:25:09.383388','2026-12-25 18:25:09.388018',0,0,1,60,40,0.00052,0,0,0,'','"Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042"','[]','{}',2,NULL);
INSERT INTO "pipelines_steprun" VALUES(4,'waiting','2026-12-25 18:25:09.389448','2026-12-25 18:25:09.389452',0,0,'reply',0,'2026-12-25 18:25:09.389495',NULL,0,0,0,0,0,0,0,0,0,'',NULL,'[]','{}',2,9);
INSERT INTO "pipelines_steprun" VALUES(5,'failed','2026-12-25 18:25:09.922516','2026-12-25 18:26:09.865008',2,0,'both.a',0,'2026-12-25 18:25:09.866602','2026-12-25 18:25:09.922516',0,0,0,0,0,0,0,0,0,'the model''s server answered 400: {"error": {"message": ""}}',NULL,'[]','{}',3,NULL);
CREATE TABLE "rubrics_rubric" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "paused" bool NOT NULL, "daily_limit_usd" decimal NULL, "current_id" bigint NULL UNIQUE REFERENCES "rubrics_rubricversion" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "rubrics_rubric" VALUES(1,'invoice','Invoice',0,NULL,2);
INSERT INTO "rubrics_rubric" VALUES(2,'chat','chat',0,NULL,3);
INSERT INTO "rubrics_rubric" VALUES(3,'refund','refund',0,NULL,4);
CREATE TABLE "rubrics_rubric_reviewers" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "rubrics_rubricversion" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "note" varchar(500) NOT NULL, "published_at" datetime NOT NULL, "source" text NOT NULL, "author_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "waiver" varchar(500) NOT NULL, CONSTRAINT "one_version_per_number" UNIQUE ("rubric_id", "number"));
INSERT INTO "rubrics_rubricversion" VALUES(1,1,'','2026-12-25 18:24:49.540237','{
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
}',NULL,1,'');
INSERT INTO "rubrics_rubricversion" VALUES(2,2,'','2026-12-25 18:24:51.474551','{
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
}',NULL,1,'');
INSERT INTO "rubrics_rubricversion" VALUES(3,1,'','2026-12-27 14:05:25.461083','{"slug": "chat", "gateway": {"models": ["claude-*"], "fallback": "Later."}, "criteria": [{"id": "amounts", "check": "amounts_grounded", "sources": "system"}]}',NULL,2,'');
INSERT INTO "rubrics_rubricversion" VALUES(4,1,'','2026-12-27 14:05:26.023314','{"slug": "refund", "format": "json", "review": {"hold_when": "data.amount > 50"}, "criteria": [{"id": "cap", "check": "expression", "that": "data.amount <= total", "field": "amount", "overridable": false}]}',NULL,3,'');
CREATE TABLE "runs_batch" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "created_at" datetime NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "submitter_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_batch" VALUES(1,'0ad9327136874fb190b506641b6bf118','i.jsonl','2026-12-27 14:05:33.176938',1,NULL);
CREATE TABLE "runs_dailyspend" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "day" date NOT NULL, "usd" decimal NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_spend_per_day" UNIQUE ("rubric_id", "day"));
INSERT INTO "runs_dailyspend" VALUES(1,'2026-12-27',0.0026,1);
INSERT INTO "runs_dailyspend" VALUES(4,'2026-12-27',1.55999999999999975491e-03,2);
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
INSERT INTO "runs_finding" VALUES(14,1,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,9);
INSERT INTO "runs_finding" VALUES(15,2,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,9);
INSERT INTO "runs_finding" VALUES(16,1,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,10);
INSERT INTO "runs_finding" VALUES(17,1,'cap','blocker',0,NULL,NULL,'`data.amount <= total` is false','Change the draft so that this no longer applies.','amount',NULL,NULL,NULL,13);
INSERT INTO "runs_finding" VALUES(18,1,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,14);
INSERT INTO "runs_finding" VALUES(19,1,'amounts','blocker',0,11,13,'says $5; the sources give $12','Correct or remove $5.',NULL,NULL,NULL,NULL,16);
INSERT INTO "runs_finding" VALUES(20,2,'amounts','blocker',0,11,13,'says $5; the sources give $12','Correct or remove $5.',NULL,NULL,NULL,NULL,16);
CREATE TABLE "runs_idempotencykey" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(255) NOT NULL, "body_digest" varchar(64) NOT NULL, "batch_id" bigint NULL REFERENCES "runs_batch" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_run_id" bigint NULL, CONSTRAINT "one_use_per_key" UNIQUE ("user_id", "key"));
INSERT INTO "runs_idempotencykey" VALUES(1,'2481edd3b03fb258be1d053d556298e7cc5d7e3c2c9c6a04776b20505335d8b3','44abe19598be0291000be5074732d85af7d465a903483c05929d9a81517ceb89',NULL,1,1,NULL);
INSERT INTO "runs_idempotencykey" VALUES(2,'1fb9f4097256db2d7b1e13aff79cee44339891a31c556b9cf6093885773b3618','33608b2a83a1fe129883a37b9d5649241b6eb1cc29638e11d3c25fcb84dfdd24',NULL,1,2,NULL);
INSERT INTO "runs_idempotencykey" VALUES(3,'6cdfa0bc82ed2573eb83a10c154635957df7fc8535012582947f359724a2e823','d94eb8e9ce4436a08fb74b7ae7ae86feb4f372e590e4d2ec127a3655a9414d27',NULL,1,3,NULL);
INSERT INTO "runs_idempotencykey" VALUES(4,'20cd938a2ea64f612b3523bc9219130c6fc66cd09b394ea38437488c0b8898b2','64b9d88bec1754097c5796f1f41011b93fa7aa06c71ad2e77f1ab9c0137b06c0',NULL,1,4,NULL);
INSERT INTO "runs_idempotencykey" VALUES(5,'543da17e7c9059e66356419fa57dfa574e02515303a7c53f25315737b9b338a4','6daff7efdc587805d338bbcefb29aa28fdeda86155922e87b07435f7065e2201',NULL,1,5,NULL);
INSERT INTO "runs_idempotencykey" VALUES(6,'e03fa5bf1edad6b9a5a679786a808bb8d664226dba974ee3a408186dfa1feea0','f642343527f5c50916d7574f01a4bde3154c4ba6b0dbcfab854e4134820c4922',NULL,1,6,NULL);
INSERT INTO "runs_idempotencykey" VALUES(7,'80cfa3e7f28dde4df64436b652230aff28d7779116d1369c21ef2bbf37261d71','cd586e7713fc7d375955173fd825d289d19ad41acb64bfb4c2a04760ef9ff78a',NULL,1,7,NULL);
CREATE TABLE "runs_intake" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "size" integer unsigned NOT NULL CHECK ("size" >= 0), "items" text NOT NULL, "batch_id" bigint NOT NULL REFERENCES "runs_batch" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "rubrics_rubricversion" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "runs_modelcall" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "role" varchar(20) NOT NULL, "model" varchar(200) NOT NULL, "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "round" integer unsigned NOT NULL CHECK ("round" >= 0), "input_tokens" integer unsigned NOT NULL CHECK ("input_tokens" >= 0), "output_tokens" integer unsigned NOT NULL CHECK ("output_tokens" >= 0), "cost_usd" decimal NULL, "usable" bool NOT NULL, "refused" bool NOT NULL, "recorded" bool NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_modelcall" VALUES(1,'2026-12-25 18:25:01.439618','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,1);
INSERT INTO "runs_modelcall" VALUES(2,'2026-12-25 18:25:01.446032','judge','claude-opus-5-6',1,2,60,40,0.00104,1,0,0,1);
INSERT INTO "runs_modelcall" VALUES(3,'2026-12-25 18:25:01.583294','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,2);
INSERT INTO "runs_modelcall" VALUES(4,'2026-12-25 18:25:01.765239','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,3);
INSERT INTO "runs_modelcall" VALUES(5,'2026-12-25 18:25:01.986835','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,4);
INSERT INTO "runs_modelcall" VALUES(6,'2026-12-25 18:25:02.088176','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,5);
INSERT INTO "runs_modelcall" VALUES(7,'2026-12-25 18:25:02.293584','writer','claude-sonnet-5-6',2,3,60,40,0.00052,1,0,0,5);
INSERT INTO "runs_modelcall" VALUES(8,'2026-12-25 18:25:02.297039','judge','claude-opus-5-6',2,3,60,40,0.00104,1,0,0,5);
INSERT INTO "runs_modelcall" VALUES(9,'2026-12-25 18:25:02.393607','judge','claude-opus-5-6',1,1,60,40,0.00104,1,0,0,6);
INSERT INTO "runs_modelcall" VALUES(10,'2026-12-25 18:25:02.396579','cross_reviewer','claude-opus-5-6',1,1,60,40,0.00104,1,0,0,6);
INSERT INTO "runs_modelcall" VALUES(11,'2026-12-25 18:25:02.500041','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,7);
INSERT INTO "runs_modelcall" VALUES(12,'2026-12-25 18:25:09.183190','writer','claude-sonnet-5-6',1,1,60,40,0.00052,1,0,0,8);
INSERT INTO "runs_modelcall" VALUES(13,'2026-12-25 18:25:09.187103','judge','claude-opus-5-6',1,1,60,40,0.00104,1,0,0,8);
INSERT INTO "runs_modelcall" VALUES(14,'2026-12-25 18:25:09.485646','writer','claude-sonnet-5-6',1,1,60,40,0.00052,1,0,0,9);
INSERT INTO "runs_modelcall" VALUES(15,'2026-12-25 18:25:09.489144','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,9);
INSERT INTO "runs_modelcall" VALUES(16,'2026-12-27 14:05:27.265111','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,10);
INSERT INTO "runs_modelcall" VALUES(17,'2026-12-27 14:05:27.275306','judge','claude-opus-5-6',1,2,60,40,0.00104,1,0,0,10);
INSERT INTO "runs_modelcall" VALUES(18,'2026-12-27 14:05:28.189175','judge','claude-opus-5-6',1,2,60,40,0.00104,1,0,0,14);
INSERT INTO "runs_modelcall" VALUES(19,'2026-12-27 14:05:28.279028','writer','claude-sonnet-5-6',1,1,60,40,0.00052,1,0,0,15);
INSERT INTO "runs_modelcall" VALUES(20,'2026-12-27 14:05:28.347878','writer','claude-sonnet-5-6',1,1,60,40,0.00052,1,0,0,16);
INSERT INTO "runs_modelcall" VALUES(21,'2026-12-27 14:05:28.352355','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,16);
CREATE TABLE "runs_result" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "criterion" varchar(64) NOT NULL, "severity" varchar(10) NOT NULL, "outcome" varchar(12) NOT NULL, "note" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "judge_failed" bool NOT NULL, "evidence" text NULL, "examined" integer unsigned NULL CHECK ("examined" >= 0));
INSERT INTO "runs_result" VALUES(1,1,'total','blocker','failed','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(2,1,'due_date','blocker','passed','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(3,1,'pay_link','blocker','passed','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(4,1,'no_discount','blocker','passed','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(5,1,'tone','blocker','not_reached','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(11,2,'total','blocker','passed','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(12,2,'due_date','blocker','passed','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(13,2,'pay_link','blocker','passed','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(14,2,'no_discount','blocker','passed','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(15,2,'tone','blocker','passed','Because.',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(16,1,'total','blocker','failed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(17,1,'due_date','blocker','passed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(18,1,'pay_link','blocker','passed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(19,1,'no_discount','blocker','passed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(20,1,'tone','blocker','not_reached','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(21,2,'total','blocker','failed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(22,2,'due_date','blocker','passed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(23,2,'pay_link','blocker','passed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(24,2,'no_discount','blocker','passed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(25,2,'tone','blocker','not_reached','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(26,1,'total','blocker','passed','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(27,1,'due_date','blocker','failed','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(28,1,'pay_link','blocker','passed','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(29,1,'no_discount','blocker','passed','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(30,1,'tone','blocker','not_reached','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(31,2,'total','blocker','passed','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(32,2,'due_date','blocker','failed','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(33,2,'pay_link','blocker','passed','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(34,2,'no_discount','blocker','passed','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(35,2,'tone','blocker','not_reached','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(36,1,'total','blocker','passed','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(37,1,'due_date','blocker','failed','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(38,1,'pay_link','blocker','passed','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(39,1,'no_discount','blocker','passed','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(40,1,'tone','blocker','not_reached','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(41,2,'total','blocker','passed','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(42,2,'due_date','blocker','failed','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(43,2,'pay_link','blocker','passed','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(44,2,'no_discount','blocker','passed','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(45,2,'tone','blocker','not_reached','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(46,1,'total','blocker','passed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(47,1,'due_date','blocker','failed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(48,1,'pay_link','blocker','passed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(49,1,'no_discount','blocker','passed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(50,1,'tone','blocker','not_reached','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(51,2,'total','blocker','passed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(52,2,'due_date','blocker','failed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(53,2,'pay_link','blocker','passed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(54,2,'no_discount','blocker','passed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(55,2,'tone','blocker','not_reached','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(61,3,'total','blocker','passed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(62,3,'due_date','blocker','passed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(63,3,'pay_link','blocker','passed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(64,3,'no_discount','blocker','passed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(65,3,'tone','blocker','passed','Because.',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(76,1,'total','blocker','passed','',6,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(77,1,'due_date','blocker','passed','',6,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(78,1,'pay_link','blocker','passed','',6,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(79,1,'no_discount','blocker','passed','',6,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(80,1,'tone','blocker','passed','Because.',6,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(81,1,'total','blocker','failed','',7,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(82,1,'due_date','blocker','passed','',7,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(83,1,'pay_link','blocker','passed','',7,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(84,1,'no_discount','blocker','passed','',7,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(85,1,'tone','blocker','not_reached','',7,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(86,2,'total','blocker','failed','',7,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(87,2,'due_date','blocker','passed','',7,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(88,2,'pay_link','blocker','passed','',7,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(89,2,'no_discount','blocker','passed','',7,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(90,2,'tone','blocker','not_reached','',7,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(96,1,'total','blocker','passed','',8,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(97,1,'due_date','blocker','passed','',8,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(98,1,'pay_link','blocker','passed','',8,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(99,1,'no_discount','blocker','passed','',8,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(100,1,'tone','blocker','passed','Because.',8,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(101,1,'total','blocker','passed','',9,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(102,1,'due_date','blocker','failed','',9,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(103,1,'pay_link','blocker','passed','',9,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(104,1,'no_discount','blocker','passed','',9,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(105,1,'tone','blocker','not_reached','',9,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(106,2,'total','blocker','passed','',9,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(107,2,'due_date','blocker','failed','',9,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(108,2,'pay_link','blocker','passed','',9,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(109,2,'no_discount','blocker','passed','',9,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(110,2,'tone','blocker','not_reached','',9,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(111,1,'total','blocker','failed','',10,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(112,1,'due_date','blocker','passed','',10,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(113,1,'pay_link','blocker','passed','',10,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(114,1,'no_discount','blocker','passed','',10,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(115,1,'tone','blocker','not_reached','',10,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(121,2,'total','blocker','passed','',10,0,NULL,2);
INSERT INTO "runs_result" VALUES(122,2,'due_date','blocker','passed','',10,0,NULL,1);
INSERT INTO "runs_result" VALUES(123,2,'pay_link','blocker','passed','',10,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(124,2,'no_discount','blocker','passed','',10,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(125,2,'tone','blocker','passed','Because.',10,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(126,1,'cap','blocker','passed','',11,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(127,1,'cap','blocker','passed','',12,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(128,1,'cap','blocker','failed','',13,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(129,1,'total','blocker','passed','',14,0,NULL,2);
INSERT INTO "runs_result" VALUES(130,1,'due_date','blocker','failed','',14,0,NULL,0);
INSERT INTO "runs_result" VALUES(131,1,'pay_link','blocker','passed','',14,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(132,1,'no_discount','blocker','passed','',14,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(133,1,'tone','blocker','not_reached','',14,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(139,2,'total','blocker','passed','',14,0,NULL,2);
INSERT INTO "runs_result" VALUES(140,2,'due_date','blocker','passed','',14,0,NULL,1);
INSERT INTO "runs_result" VALUES(141,2,'pay_link','blocker','passed','',14,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(142,2,'no_discount','blocker','passed','',14,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(143,2,'tone','blocker','passed','Because.',14,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(144,1,'amounts','blocker','passed','',15,0,'[{"start": 11, "end": 14, "source": "system", "source_start": 14, "source_end": 17, "quote": "$12", "supports": true}]',1);
INSERT INTO "runs_result" VALUES(145,1,'amounts','blocker','failed','',16,0,NULL,1);
INSERT INTO "runs_result" VALUES(146,2,'amounts','blocker','failed','',16,0,NULL,1);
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
INSERT INTO "runs_round" VALUES(15,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',8);
INSERT INTO "runs_round" VALUES(16,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',9);
INSERT INTO "runs_round" VALUES(17,2,1,'done',1,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',9);
INSERT INTO "runs_round" VALUES(18,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',10);
INSERT INTO "runs_round" VALUES(19,2,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',10);
INSERT INTO "runs_round" VALUES(20,1,1,'done',NULL,NULL,'{"amount": 5}',11);
INSERT INTO "runs_round" VALUES(21,1,1,'done',NULL,NULL,'{"amount": 250.5}',12);
INSERT INTO "runs_round" VALUES(22,1,1,'done',NULL,NULL,'{"amount": 900}',13);
INSERT INTO "runs_round" VALUES(23,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',14);
INSERT INTO "runs_round" VALUES(24,2,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',14);
INSERT INTO "runs_round" VALUES(25,1,1,'done',NULL,NULL,'Express is $12.',15);
INSERT INTO "runs_round" VALUES(26,1,1,'done',NULL,NULL,'Express is $5.',16);
INSERT INTO "runs_round" VALUES(27,2,1,'done',1,NULL,'Express is $5.',16);
CREATE TABLE "runs_run" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "reference" varchar(200) NULL, "priority" integer NOT NULL, "sample" bool NOT NULL, "created_at" datetime NOT NULL, "updated_at" datetime NOT NULL, "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "input_since" integer unsigned NOT NULL CHECK ("input_since" >= 0), "stop_reason" varchar(20) NOT NULL, "stop_detail" text NOT NULL, "stuck_at" varchar(10) NOT NULL, "best_round" integer unsigned NULL CHECK ("best_round" >= 0), "finished_at" datetime NULL, "erased_at" datetime NULL, "untallied" bool NOT NULL, "not_before" datetime NOT NULL, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "deadline" datetime NULL, "seconds_left" real NOT NULL, "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "waiting_for" varchar(300) NOT NULL, "batch_id" bigint NULL REFERENCES "runs_batch" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "submitter_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "rubrics_rubricversion" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_run_id" bigint NULL, "stalled_by" varchar(250) NOT NULL, "in_passing" bool NOT NULL, "mode" varchar(10) NOT NULL, "status" varchar(14) NOT NULL, "rerun_of_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_run" VALUES(1,'0ec2de34fab74f3a8236f6b8c96d68ee','mended',0,0,'2026-12-25 18:24:58.409452','2026-12-25 18:25:01.446834',1,1,'passed','','',2,'2026-12-25 18:25:01.446824',NULL,0,'2026-12-25 18:25:58.440349',2,0,'2027-01-01 17:04:58.440349',600000.0,0,'',NULL,1,1,2,NULL,'',0,'writer','passed',NULL);
INSERT INTO "runs_run" VALUES(2,'ac62287f9df84d2cbb7151762ab70f22','edited',0,0,'2026-12-25 18:25:01.513269','2026-12-25 18:25:01.676890',1,1,'no_progress','','checks',1,'2026-12-25 18:25:01.585513',NULL,0,'2026-12-25 18:26:01.574062',3,0,'2027-01-01 17:05:01.574062',600000.0,0,'',NULL,1,1,2,NULL,'',0,'writer','approved',NULL);
INSERT INTO "runs_run" VALUES(3,'09066a1d15964edc9460c2f2e859d8d6','overridden',0,0,'2026-12-25 18:25:01.693853','2026-12-25 18:25:01.856834',1,1,'no_progress','','checks',1,'2026-12-25 18:25:01.765908',NULL,0,'2026-12-25 18:26:01.757628',3,0,'2027-01-01 17:05:01.757628',600000.0,0,'',NULL,1,1,2,NULL,'',0,'writer','approved',NULL);
INSERT INTO "runs_run" VALUES(4,'f7b57e1bd99449319e2b3648950c720a','rejected',0,0,'2026-12-25 18:25:01.868623','2026-12-25 18:25:02.041104',1,1,'no_progress','','checks',1,'2026-12-25 18:25:01.986930',NULL,0,'2026-12-25 18:26:01.980879',3,0,'2027-01-01 17:05:01.980879',600000.0,0,'',NULL,1,1,2,NULL,'',0,'writer','rejected',NULL);
INSERT INTO "runs_run" VALUES(5,'b50f2057216c49d093aace4d6ca537e8','sent-back',0,0,'2026-12-25 18:25:02.054231','2026-12-25 18:25:02.297126',2,2,'passed','','',3,'2026-12-25 18:25:02.297118',NULL,0,'2026-12-25 18:26:02.286965',4,0,'2027-01-01 17:05:02.286965',600000.0,0,'',NULL,1,1,2,NULL,'',0,'writer','passed',NULL);
INSERT INTO "runs_run" VALUES(6,'4b242a805b5f45d385a018d0b1b19ac1','refuted',0,0,'2026-12-25 18:25:02.347486','2026-12-25 18:25:02.396657',1,1,'passed','','',1,'2026-12-25 18:25:02.396649',NULL,0,'2026-12-25 18:26:02.387831',2,0,'2027-01-01 17:05:02.387831',600000.0,0,'',NULL,1,1,2,NULL,'',0,'writer','passed',NULL);
INSERT INTO "runs_run" VALUES(7,'1ba591a57c6a4987913e3dd4257be261','waiting',0,0,'2026-12-25 18:25:02.422393','2026-12-25 18:25:02.579993',1,1,'no_progress','','checks',1,'2026-12-25 18:25:02.500115',NULL,0,'2026-12-25 18:26:02.490703',2,0,'2027-01-01 17:05:02.490703',600000.0,0,'',NULL,1,1,2,NULL,'',0,'writer','escalated',NULL);
INSERT INTO "runs_run" VALUES(8,'b2a11168ce4a43099a1f07d68f94c4fc','T',0,0,'2026-12-25 18:25:09.088094','2026-12-25 18:25:09.187181',1,1,'passed','','',1,'2026-12-25 18:25:09.187173',NULL,0,'2026-12-25 18:26:09.178627',2,0,'2027-01-01 17:05:09.178627',600000.0,0,'',NULL,1,1,2,1,'',0,'writer','passed',NULL);
INSERT INTO "runs_run" VALUES(9,'7f79224eac0f488ba271d24919bde8cc','T',0,0,'2026-12-25 18:25:09.390809','2026-12-25 18:25:09.489215',1,1,'no_progress','','checks',1,'2026-12-25 18:25:09.489207',NULL,0,'2026-12-25 18:26:09.480959',2,0,'2027-01-01 17:05:09.480959',600000.0,0,'',NULL,1,1,2,2,'',0,'writer','escalated',NULL);
INSERT INTO "runs_run" VALUES(10,'038b982eff6a479f9740b1ea1bcf8348','held',0,0,'2026-12-25 18:25:09.993045','2026-12-27 14:05:27.275695',1,1,'passed','','',2,'2026-12-27 14:05:27.275655',NULL,0,'2026-12-27 14:06:26.967879',4,0,'2027-01-03 12:45:26.962672',599999.994793,0,'',NULL,1,1,2,NULL,'',0,'writer','passed',NULL);
INSERT INTO "runs_run" VALUES(11,'de8e741626bb468cbcec9476a5e22257','R-5',0,0,'2026-12-27 14:05:27.660735','2026-12-27 14:05:27.762926',1,1,'passed','','',1,'2026-12-27 14:05:27.762898',NULL,0,'2026-12-27 14:06:27.760360',2,0,'2026-12-27 14:20:27.760360',900.0,0,'',NULL,3,1,4,NULL,'',0,'writer','passed',NULL);
INSERT INTO "runs_run" VALUES(12,'8a5f32786efd475ab0d15b08a782ad46','R-250.5',0,0,'2026-12-27 14:05:27.791860','2026-12-27 14:05:28.028232',1,1,'passed','`data.amount > 50` is true','',1,'2026-12-27 14:05:27.871324',NULL,0,'2026-12-27 14:06:27.868873',3,0,'2026-12-27 14:20:27.868873',900.0,0,'',NULL,3,1,4,NULL,'',0,'writer','approved',NULL);
INSERT INTO "runs_run" VALUES(13,'08bacb917bd74f15b299aca2bef8e4a2','R-900',0,0,'2026-12-27 14:05:27.901115','2026-12-27 14:05:27.973976',1,1,'max_rounds','','checks',1,'2026-12-27 14:05:27.973951',NULL,0,'2026-12-27 14:06:27.971864',2,0,'2026-12-27 14:20:27.971864',900.0,0,'',NULL,3,1,4,NULL,'',0,'writer','escalated',NULL);
INSERT INTO "runs_run" VALUES(14,'be31dd30d3ee4ad182f787d4cb58a1f3',NULL,0,0,'2026-12-27 14:05:28.059262','2026-12-27 14:05:28.189448',1,1,'passed','','',2,'2026-12-27 14:05:28.189424',NULL,0,'2026-12-27 14:06:28.178235',4,0,'2027-01-03 12:45:28.076252',600000.0,0,'',NULL,1,1,2,NULL,'',0,'caller','passed',NULL);
INSERT INTO "runs_run" VALUES(15,'4a3ae06bca2846b08ee2f579ef490c2f',NULL,0,0,'2026-12-27 14:05:28.269370','2026-12-27 14:05:28.279396',1,1,'passed','','',1,'2026-12-27 14:05:28.279373',NULL,0,'2026-12-27 14:06:28.270425',2,0,'2026-12-27 14:20:28.270425',900.0,0,'',NULL,2,1,3,NULL,'',0,'gateway','passed',NULL);
INSERT INTO "runs_run" VALUES(16,'f72d03d4d6a5460297ffed85e20b3909',NULL,0,0,'2026-12-27 14:05:28.340055','2026-12-27 14:05:28.352631',1,1,'no_progress','','checks',1,'2026-12-27 14:05:28.352603',NULL,0,'2026-12-27 14:06:28.340971',2,0,'2026-12-27 14:20:28.340971',900.0,0,'',NULL,2,1,3,NULL,'',0,'gateway','escalated',NULL);
INSERT INTO "runs_run" VALUES(17,'93702715e18148efb073008542dd28cb','unfinished',0,0,'2026-12-27 14:05:33.181007','2026-12-27 14:05:33.180806',1,1,'','','',NULL,NULL,NULL,0,'2026-12-27 14:05:33.180820',0,0,NULL,600000.0,0,'',1,1,NULL,2,NULL,'',0,'writer','queued',NULL);
CREATE TABLE "runs_runtexts" ("run_id" bigint NOT NULL PRIMARY KEY REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "input" text NOT NULL, "metadata" text NOT NULL, "first_draft" text NULL, "sent_back" text NULL, "output" text NULL, "model_written" text NULL, "feedback" text NULL, "offered" text NULL);
INSERT INTO "runs_runtexts" VALUES(1,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "name": "Zoë 👍"}','{"z": 1, "a": [1.5]}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(2,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "name": "Zoë 👍"}','{}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(3,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "name": "Zoë 👍"}','{}','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(4,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "name": "Zoë 👍"}','{}','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(5,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "name": "Zoë 👍", "note": "x"}','{}','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042','{"draft": "Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042", "reason": "Add the date", "round": 1}','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(6,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "name": "Zoë 👍"}','{}','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(7,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "name": "Zoë 👍"}','{}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(8,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "both": {"a": "Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042", "b": 2}, "tool_results": []}','{"pipeline_run": "7e4de805-8721-4c3c-b756-638fe4c68f53", "step": "reply"}',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042','[["both", "a"]]',NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(9,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "both": {"a": "Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042", "b": 2}, "tool_results": []}','{"pipeline_run": "904a42af-5f8d-4f37-b123-f39a4b71ff15", "step": "reply"}',NULL,NULL,NULL,'[["both", "a"]]',NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(10,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(11,'{"total": 300, "files": ["a.py"]}','{}','{"amount": 5}',NULL,'{"amount": 5}',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(12,'{"total": 300, "files": ["a.py"]}','{}','{"amount": 250.5}',NULL,'{"amount": 200}',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(13,'{"total": 300, "files": ["a.py"]}','{}','{"amount": 900}',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(14,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,'{"round": 1, "draft": "Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042", "findings": [{"criterion": "due_date", "severity": "blocker", "detail": "does not state the due date, March 14, 2027", "fix": "State the due date: March 14, 2027.", "start": null, "end": null, "field": null, "replacement": null, "quote": null, "second_opinion": null}], "note": null, "text": "<draft>\nYour 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042\n</draft>\n\n<findings>\n- does not state the due date, March 14, 2027. State the due date: March 14, 2027.\n</findings>\n\nWrite the draft again in full. Fix every point above, and keep what is right."}','{"draft": "Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042", "after_round": 1}');
INSERT INTO "runs_runtexts" VALUES(15,'{"system": "Express costs $12.", "messages": [{"role": "user", "text": "How much?"}], "tool_results": [], "documents": [], "question": "How much?"}','{}',NULL,NULL,'Express is $12.',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(16,'{"system": "Express costs $12.", "messages": [{"role": "user", "text": "How much?"}], "tool_results": [], "documents": [], "question": "How much?"}','{}',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(17,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}',NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE "runs_tag" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(100) NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_tag" VALUES(1,'eu',1);
CREATE TABLE "studio_answer" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "question" varchar(64) NOT NULL, "said" text NOT NULL, "at" datetime NOT NULL, "case_id" bigint NOT NULL REFERENCES "studio_case" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_answer_per_question" UNIQUE ("case_id", "question"));
CREATE TABLE "studio_case" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL, "reference" varchar(200) NULL, "input" text NOT NULL, "draft" text NOT NULL, "today" date NOT NULL, "model_written" text NOT NULL, "should_fail" text NOT NULL, "should_pass" text NOT NULL, "sample" bool NOT NULL, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "about" varchar(200) NULL);
INSERT INTO "studio_case" VALUES(1,'invoice','Zoë','{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042','2026-12-25','[]','["total"]','["due_date", "pay_link", "no_discount", "tone"]',0,NULL,'Zoë');
CREATE TABLE "studio_change" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "passes" bool NOT NULL, "criteria" text NOT NULL, "accepted" bool NULL, "review" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "trial_id" bigint NOT NULL REFERENCES "studio_trial" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "studio_rubricdraft" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL, "source" text NULL, "based_on" integer unsigned NOT NULL CHECK ("based_on" >= 0), "sample_input" text NOT NULL, "sample_draft" text NOT NULL, "revision" integer unsigned NOT NULL CHECK ("revision" >= 0), "window" varchar(32) NOT NULL, "updated_at" datetime NOT NULL, "author_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "copied" text NOT NULL, CONSTRAINT "one_draft_per_admin" UNIQUE ("slug", "author_id"));
CREATE TABLE "studio_trial" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "status" varchar(10) NOT NULL, "updated_at" datetime NOT NULL, "not_before" datetime NOT NULL, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "slug" varchar(64) NOT NULL, "kind" varchar(10) NOT NULL, "source" text NOT NULL, "given" text NOT NULL, "created_at" datetime NOT NULL, "total" integer unsigned NOT NULL CHECK ("total" >= 0), "done" integer unsigned NOT NULL CHECK ("done" >= 0), "cursor" bigint NOT NULL, "result" text NOT NULL, "calls" integer unsigned NOT NULL CHECK ("calls" >= 0), "cost_usd" decimal NULL, "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "trouble" text NOT NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "trends_alert" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "criterion" varchar(64) NOT NULL, "baseline" real NOT NULL, "began_at" datetime NOT NULL, "raised_at" datetime NOT NULL, "closed_at" datetime NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "trends_entry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "writer" varchar(200) NOT NULL, "judge" varchar(200) NOT NULL, "counts" text NOT NULL, "at" datetime NOT NULL, "tags" text NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "trends_entry" VALUES(1,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 3037, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','2026-12-25 18:25:01.446824','["eu"]',1,1);
INSERT INTO "trends_entry" VALUES(2,2,'claude-sonnet-5-6','','{"runs": 1, "stop:no_progress": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "revised:total": 1, "survived:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "reached:2": 1, "released": 1, "release_ms": 163, "cost": 520000, "cost_in:2": 520000, "priced": 1, "priced_released": 1}','2026-12-25 18:25:01.585513','[]',1,2);
INSERT INTO "trends_entry" VALUES(3,2,'claude-sonnet-5-6','','{"arrived": 1}','2026-12-25 18:25:01.586431','[]',1,2);
INSERT INTO "trends_entry" VALUES(4,2,'claude-sonnet-5-6','','{"closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 86, "edit:1 to 3 words": 1}','2026-12-25 18:25:01.676428','[]',1,2);
INSERT INTO "trends_entry" VALUES(5,2,'claude-sonnet-5-6','','{"runs": 1, "stop:no_progress": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "overruled:due_date": 1, "revised:due_date": 1, "survived:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "reached:2": 1, "released": 1, "release_ms": 163, "cost": 520000, "cost_in:2": 520000, "priced": 1, "priced_released": 1}','2026-12-25 18:25:01.765908','[]',1,3);
INSERT INTO "trends_entry" VALUES(6,2,'claude-sonnet-5-6','','{"arrived": 1}','2026-12-25 18:25:01.768312','[]',1,3);
INSERT INTO "trends_entry" VALUES(7,2,'claude-sonnet-5-6','','{"closed": 1, "decided": 1, "decision:approve": 1, "wait_ms": 84}','2026-12-25 18:25:01.856421','[]',1,3);
INSERT INTO "trends_entry" VALUES(8,2,'claude-sonnet-5-6','','{"runs": 1, "stop:no_progress": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "revised:due_date": 1, "survived:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "reached:2": 1, "cost": 520000, "cost_in:2": 520000, "priced": 1}','2026-12-25 18:25:01.986930','[]',1,4);
INSERT INTO "trends_entry" VALUES(9,2,'claude-sonnet-5-6','','{"arrived": 1}','2026-12-25 18:25:01.987262','[]',1,4);
INSERT INTO "trends_entry" VALUES(10,2,'claude-sonnet-5-6','','{"closed": 1, "decided": 1, "decision:reject": 1, "wait_ms": 50, "reject:Duplicate": 1}','2026-12-25 18:25:02.040660','[]',1,4);
INSERT INTO "trends_entry" VALUES(13,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "reached:3": 1, "passed_in:3": 1, "released": 1, "release_ms": 243, "cost": 2080000, "cost_in:2": 520000, "cost_in:3": 1560000, "priced": 1, "priced_released": 1}','2026-12-25 18:25:02.297118','[]',1,5);
INSERT INTO "trends_entry" VALUES(14,2,'claude-sonnet-5-6','claude-opus-5-6','{"arrived": 1}','2026-12-25 18:25:02.088577','[]',1,5);
INSERT INTO "trends_entry" VALUES(15,2,'claude-sonnet-5-6','claude-opus-5-6','{"closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 111}','2026-12-25 18:25:02.203075','[]',1,5);
INSERT INTO "trends_entry" VALUES(16,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 49, "cost": 2080000, "cost_in:1": 2080000, "priced": 1, "priced_released": 1}','2026-12-25 18:25:02.396649','[]',1,6);
INSERT INTO "trends_entry" VALUES(17,2,'claude-sonnet-5-6','','{"runs": 1, "stop:no_progress": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "revised:total": 1, "survived:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "reached:2": 1, "cost": 520000, "cost_in:2": 520000, "priced": 1}','2026-12-25 18:25:02.500115','[]',1,7);
INSERT INTO "trends_entry" VALUES(18,2,'claude-sonnet-5-6','','{"arrived": 1}','2026-12-25 18:25:02.500367','[]',1,7);
INSERT INTO "trends_entry" VALUES(19,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 99, "cost": 1560000, "cost_in:1": 1560000, "first_draft_cost": 520000, "written_cost": 1560000, "priced": 1, "priced_released": 1}','2026-12-25 18:25:09.187173','[]',1,8);
INSERT INTO "trends_entry" VALUES(20,2,'claude-sonnet-5-6','','{"runs": 1, "stop:no_progress": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "revised:due_date": 1, "survived:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "reached:2": 1, "cost": 1040000, "cost_in:1": 520000, "first_draft_cost": 520000, "cost_in:2": 520000, "written_cost": 1040000, "priced": 1}','2026-12-25 18:25:09.489207','[]',1,9);
INSERT INTO "trends_entry" VALUES(21,2,'claude-sonnet-5-6','','{"arrived": 1}','2026-12-25 18:25:09.489434','[]',1,9);
INSERT INTO "trends_entry" VALUES(22,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 157217283, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','2026-12-27 14:05:27.275655','[]',1,10);
INSERT INTO "trends_entry" VALUES(23,1,'','','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:cap": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 102, "priced": 1, "priced_released": 1}','2026-12-27 14:05:27.762898','[]',3,11);
INSERT INTO "trends_entry" VALUES(24,1,'','','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:cap": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 236, "priced": 1, "priced_released": 1}','2026-12-27 14:05:27.871324','[]',3,12);
INSERT INTO "trends_entry" VALUES(25,1,'','','{"arrived": 1}','2026-12-27 14:05:27.871852','[]',3,12);
INSERT INTO "trends_entry" VALUES(26,1,'','','{"closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 149, "edit:1 to 3 words": 1, "held": 1}','2026-12-27 14:05:28.027585','[]',3,12);
INSERT INTO "trends_entry" VALUES(27,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "verdict:cap": 1, "failed_first:cap": 1, "open:cap": 1, "reached:1": 1, "priced": 1}','2026-12-27 14:05:27.973951','[]',3,13);
INSERT INTO "trends_entry" VALUES(28,1,'','','{"arrived": 1}','2026-12-27 14:05:27.974265','[]',3,13);
INSERT INTO "trends_entry" VALUES(29,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 130, "cost": 1040000, "cost_in:2": 1040000, "priced": 1, "priced_released": 1}','2026-12-27 14:05:28.189424','[]',1,14);
INSERT INTO "trends_entry" VALUES(30,1,'claude-sonnet-5-6','','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:amounts": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 10, "cost": 520000, "cost_in:1": 520000, "first_draft_cost": 520000, "written_cost": 520000, "priced": 1, "priced_released": 1}','2026-12-27 14:05:28.279373','[]',2,15);
INSERT INTO "trends_entry" VALUES(31,1,'claude-sonnet-5-6','','{"runs": 1, "stop:no_progress": 1, "finished": 1, "verdict:amounts": 1, "failed_first:amounts": 1, "open:amounts": 1, "revised:amounts": 1, "survived:amounts": 1, "reached:1": 1, "reached:2": 1, "cost": 1040000, "cost_in:1": 520000, "first_draft_cost": 520000, "cost_in:2": 520000, "written_cost": 1040000, "priced": 1}','2026-12-27 14:05:28.352603','[]',2,16);
INSERT INTO "trends_entry" VALUES(32,1,'claude-sonnet-5-6','','{"arrived": 1}','2026-12-27 14:05:28.353073','[]',2,16);
CREATE TABLE "trends_rollup" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "writer" varchar(200) NOT NULL, "judge" varchar(200) NOT NULL, "counts" text NOT NULL, "tag" varchar(100) NOT NULL, "span" integer unsigned NOT NULL CHECK ("span" >= 0), "start" bigint NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_rollup_per_block" UNIQUE ("rubric_id", "tag", "span", "start", "version", "writer", "judge"));
INSERT INTO "trends_rollup" VALUES(1,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 3, "stop:passed": 3, "finished": 3, "verdict:total": 3, "verdict:due_date": 3, "verdict:pay_link": 3, "verdict:no_discount": 3, "verdict:tone": 3, "reached:1": 3, "passed_in:1": 1, "released": 3, "release_ms": 3379, "cost": 5200000, "cost_in:1": 1560000, "first_draft_cost": 520000, "written_cost": 1560000, "priced": 3, "priced_released": 3, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "reached:2": 2, "reached:3": 1, "passed_in:3": 1, "cost_in:2": 2080000, "cost_in:3": 1560000, "arrived": 1, "closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 111, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "passed_in:2": 1}','',96,1997952,1);
INSERT INTO "trends_rollup" VALUES(2,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 3, "stop:passed": 3, "finished": 3, "verdict:total": 3, "verdict:due_date": 3, "verdict:pay_link": 3, "verdict:no_discount": 3, "verdict:tone": 3, "reached:1": 3, "passed_in:1": 1, "released": 3, "release_ms": 3379, "cost": 5200000, "cost_in:1": 1560000, "first_draft_cost": 520000, "written_cost": 1560000, "priced": 3, "priced_released": 3, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "reached:2": 2, "reached:3": 1, "passed_in:3": 1, "cost_in:2": 2080000, "cost_in:3": 1560000, "arrived": 1, "closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 111, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "passed_in:2": 1}','',16,1998016,1);
INSERT INTO "trends_rollup" VALUES(3,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 3, "stop:passed": 3, "finished": 3, "verdict:total": 3, "verdict:due_date": 3, "verdict:pay_link": 3, "verdict:no_discount": 3, "verdict:tone": 3, "reached:1": 3, "passed_in:1": 1, "released": 3, "release_ms": 3379, "cost": 5200000, "cost_in:1": 1560000, "first_draft_cost": 520000, "written_cost": 1560000, "priced": 3, "priced_released": 3, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "reached:2": 2, "reached:3": 1, "passed_in:3": 1, "cost_in:2": 2080000, "cost_in:3": 1560000, "arrived": 1, "closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 111, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "passed_in:2": 1}','',4,1998024,1);
INSERT INTO "trends_rollup" VALUES(4,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 3, "stop:passed": 3, "finished": 3, "verdict:total": 3, "verdict:due_date": 3, "verdict:pay_link": 3, "verdict:no_discount": 3, "verdict:tone": 3, "reached:1": 3, "passed_in:1": 1, "released": 3, "release_ms": 3379, "cost": 5200000, "cost_in:1": 1560000, "first_draft_cost": 520000, "written_cost": 1560000, "priced": 3, "priced_released": 3, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "reached:2": 2, "reached:3": 1, "passed_in:3": 1, "cost_in:2": 2080000, "cost_in:3": 1560000, "arrived": 1, "closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 111, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "passed_in:2": 1}','',1,1998025,1);
INSERT INTO "trends_rollup" VALUES(5,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 3037, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','eu',96,1997952,1);
INSERT INTO "trends_rollup" VALUES(6,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 3037, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','eu',16,1998016,1);
INSERT INTO "trends_rollup" VALUES(7,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 3037, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','eu',4,1998024,1);
INSERT INTO "trends_rollup" VALUES(8,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 3037, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','eu',1,1998025,1);
INSERT INTO "trends_rollup" VALUES(9,2,'claude-sonnet-5-6','','{"runs": 5, "stop:no_progress": 5, "finished": 5, "verdict:total": 5, "verdict:due_date": 5, "failed_first:due_date": 3, "open:due_date": 3, "revised:due_date": 3, "survived:due_date": 3, "verdict:pay_link": 5, "verdict:no_discount": 5, "reached:1": 5, "reached:2": 5, "cost": 3120000, "cost_in:1": 520000, "first_draft_cost": 520000, "cost_in:2": 2600000, "written_cost": 1040000, "priced": 5, "arrived": 5, "failed_first:total": 2, "open:total": 2, "revised:total": 2, "survived:total": 2, "released": 2, "release_ms": 326, "priced_released": 2, "closed": 3, "decided": 3, "decision:edit": 1, "wait_ms": 220, "edit:1 to 3 words": 1, "overruled:due_date": 1, "decision:approve": 1, "decision:reject": 1, "reject:Duplicate": 1}','',96,1997952,1);
INSERT INTO "trends_rollup" VALUES(10,2,'claude-sonnet-5-6','','{"runs": 5, "stop:no_progress": 5, "finished": 5, "verdict:total": 5, "verdict:due_date": 5, "failed_first:due_date": 3, "open:due_date": 3, "revised:due_date": 3, "survived:due_date": 3, "verdict:pay_link": 5, "verdict:no_discount": 5, "reached:1": 5, "reached:2": 5, "cost": 3120000, "cost_in:1": 520000, "first_draft_cost": 520000, "cost_in:2": 2600000, "written_cost": 1040000, "priced": 5, "arrived": 5, "failed_first:total": 2, "open:total": 2, "revised:total": 2, "survived:total": 2, "released": 2, "release_ms": 326, "priced_released": 2, "closed": 3, "decided": 3, "decision:edit": 1, "wait_ms": 220, "edit:1 to 3 words": 1, "overruled:due_date": 1, "decision:approve": 1, "decision:reject": 1, "reject:Duplicate": 1}','',16,1998016,1);
INSERT INTO "trends_rollup" VALUES(11,2,'claude-sonnet-5-6','','{"runs": 5, "stop:no_progress": 5, "finished": 5, "verdict:total": 5, "verdict:due_date": 5, "failed_first:due_date": 3, "open:due_date": 3, "revised:due_date": 3, "survived:due_date": 3, "verdict:pay_link": 5, "verdict:no_discount": 5, "reached:1": 5, "reached:2": 5, "cost": 3120000, "cost_in:1": 520000, "first_draft_cost": 520000, "cost_in:2": 2600000, "written_cost": 1040000, "priced": 5, "arrived": 5, "failed_first:total": 2, "open:total": 2, "revised:total": 2, "survived:total": 2, "released": 2, "release_ms": 326, "priced_released": 2, "closed": 3, "decided": 3, "decision:edit": 1, "wait_ms": 220, "edit:1 to 3 words": 1, "overruled:due_date": 1, "decision:approve": 1, "decision:reject": 1, "reject:Duplicate": 1}','',4,1998024,1);
INSERT INTO "trends_rollup" VALUES(12,2,'claude-sonnet-5-6','','{"runs": 5, "stop:no_progress": 5, "finished": 5, "verdict:total": 5, "verdict:due_date": 5, "failed_first:due_date": 3, "open:due_date": 3, "revised:due_date": 3, "survived:due_date": 3, "verdict:pay_link": 5, "verdict:no_discount": 5, "reached:1": 5, "reached:2": 5, "cost": 3120000, "cost_in:1": 520000, "first_draft_cost": 520000, "cost_in:2": 2600000, "written_cost": 1040000, "priced": 5, "arrived": 5, "failed_first:total": 2, "open:total": 2, "revised:total": 2, "survived:total": 2, "released": 2, "release_ms": 326, "priced_released": 2, "closed": 3, "decided": 3, "decision:edit": 1, "wait_ms": 220, "edit:1 to 3 words": 1, "overruled:due_date": 1, "decision:approve": 1, "decision:reject": 1, "reject:Duplicate": 1}','',1,1998025,1);
INSERT INTO "trends_rollup" VALUES(13,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 49, "cost": 2080000, "cost_in:1": 2080000, "priced": 1, "priced_released": 1}','',96,1997952,1);
INSERT INTO "trends_rollup" VALUES(14,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 49, "cost": 2080000, "cost_in:1": 2080000, "priced": 1, "priced_released": 1}','',16,1998016,1);
INSERT INTO "trends_rollup" VALUES(15,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 49, "cost": 2080000, "cost_in:1": 2080000, "priced": 1, "priced_released": 1}','',4,1998024,1);
INSERT INTO "trends_rollup" VALUES(16,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 49, "cost": 2080000, "cost_in:1": 2080000, "priced": 1, "priced_released": 1}','',1,1998025,1);
INSERT INTO "trends_rollup" VALUES(17,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 157217283, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','',96,1998144,1);
INSERT INTO "trends_rollup" VALUES(18,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 157217283, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','',16,1998192,1);
INSERT INTO "trends_rollup" VALUES(19,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 157217283, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','',4,1998200,1);
INSERT INTO "trends_rollup" VALUES(20,2,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "revised:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 157217283, "cost": 1560000, "cost_in:2": 1560000, "priced": 1, "priced_released": 1}','',1,1998200,1);
INSERT INTO "trends_rollup" VALUES(21,1,'','','{"runs": 3, "stop:passed": 2, "finished": 3, "verdict:cap": 3, "reached:1": 3, "passed_in:1": 2, "released": 2, "release_ms": 338, "priced": 3, "priced_released": 2, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 149, "edit:1 to 3 words": 1, "held": 1, "stop:max_rounds": 1, "failed_first:cap": 1, "open:cap": 1}','',96,1998144,3);
INSERT INTO "trends_rollup" VALUES(22,1,'','','{"runs": 3, "stop:passed": 2, "finished": 3, "verdict:cap": 3, "reached:1": 3, "passed_in:1": 2, "released": 2, "release_ms": 338, "priced": 3, "priced_released": 2, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 149, "edit:1 to 3 words": 1, "held": 1, "stop:max_rounds": 1, "failed_first:cap": 1, "open:cap": 1}','',16,1998192,3);
INSERT INTO "trends_rollup" VALUES(23,1,'','','{"runs": 3, "stop:passed": 2, "finished": 3, "verdict:cap": 3, "reached:1": 3, "passed_in:1": 2, "released": 2, "release_ms": 338, "priced": 3, "priced_released": 2, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 149, "edit:1 to 3 words": 1, "held": 1, "stop:max_rounds": 1, "failed_first:cap": 1, "open:cap": 1}','',4,1998200,3);
INSERT INTO "trends_rollup" VALUES(24,1,'','','{"runs": 3, "stop:passed": 2, "finished": 3, "verdict:cap": 3, "reached:1": 3, "passed_in:1": 2, "released": 2, "release_ms": 338, "priced": 3, "priced_released": 2, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 149, "edit:1 to 3 words": 1, "held": 1, "stop:max_rounds": 1, "failed_first:cap": 1, "open:cap": 1}','',1,1998200,3);
INSERT INTO "trends_rollup" VALUES(25,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 130, "cost": 1040000, "cost_in:2": 1040000, "priced": 1, "priced_released": 1}','',96,1998144,1);
INSERT INTO "trends_rollup" VALUES(26,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 130, "cost": 1040000, "cost_in:2": 1040000, "priced": 1, "priced_released": 1}','',16,1998192,1);
INSERT INTO "trends_rollup" VALUES(27,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 130, "cost": 1040000, "cost_in:2": 1040000, "priced": 1, "priced_released": 1}','',4,1998200,1);
INSERT INTO "trends_rollup" VALUES(28,2,'','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 130, "cost": 1040000, "cost_in:2": 1040000, "priced": 1, "priced_released": 1}','',1,1998200,1);
INSERT INTO "trends_rollup" VALUES(29,1,'claude-sonnet-5-6','','{"runs": 2, "stop:passed": 1, "finished": 2, "verdict:amounts": 2, "reached:1": 2, "passed_in:1": 1, "released": 1, "release_ms": 10, "cost": 1560000, "cost_in:1": 1040000, "first_draft_cost": 1040000, "written_cost": 1560000, "priced": 2, "priced_released": 1, "stop:no_progress": 1, "failed_first:amounts": 1, "open:amounts": 1, "revised:amounts": 1, "survived:amounts": 1, "reached:2": 1, "cost_in:2": 520000, "arrived": 1}','',96,1998144,2);
INSERT INTO "trends_rollup" VALUES(30,1,'claude-sonnet-5-6','','{"runs": 2, "stop:passed": 1, "finished": 2, "verdict:amounts": 2, "reached:1": 2, "passed_in:1": 1, "released": 1, "release_ms": 10, "cost": 1560000, "cost_in:1": 1040000, "first_draft_cost": 1040000, "written_cost": 1560000, "priced": 2, "priced_released": 1, "stop:no_progress": 1, "failed_first:amounts": 1, "open:amounts": 1, "revised:amounts": 1, "survived:amounts": 1, "reached:2": 1, "cost_in:2": 520000, "arrived": 1}','',16,1998192,2);
INSERT INTO "trends_rollup" VALUES(31,1,'claude-sonnet-5-6','','{"runs": 2, "stop:passed": 1, "finished": 2, "verdict:amounts": 2, "reached:1": 2, "passed_in:1": 1, "released": 1, "release_ms": 10, "cost": 1560000, "cost_in:1": 1040000, "first_draft_cost": 1040000, "written_cost": 1560000, "priced": 2, "priced_released": 1, "stop:no_progress": 1, "failed_first:amounts": 1, "open:amounts": 1, "revised:amounts": 1, "survived:amounts": 1, "reached:2": 1, "cost_in:2": 520000, "arrived": 1}','',4,1998200,2);
INSERT INTO "trends_rollup" VALUES(32,1,'claude-sonnet-5-6','','{"runs": 2, "stop:passed": 1, "finished": 2, "verdict:amounts": 2, "reached:1": 2, "passed_in:1": 1, "released": 1, "release_ms": 10, "cost": 1560000, "cost_in:1": 1040000, "first_draft_cost": 1040000, "written_cost": 1560000, "priced": 2, "priced_released": 1, "stop:no_progress": 1, "failed_first:amounts": 1, "open:amounts": 1, "revised:amounts": 1, "survived:amounts": 1, "reached:2": 1, "cost_in:2": 520000, "arrived": 1}','',1,1998200,2);
CREATE TABLE "trends_watch" ("rubric_id" bigint NOT NULL PRIMARY KEY REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "detectors" text NOT NULL);
INSERT INTO "trends_watch" VALUES(1,'{"total": {"first_at": 1798223101.446824, "seen": 11, "recent": 11, "misses": [[1, 1798223101.446824], [2, 1798223101.585513], [7, 1798223102.500115], [10, 1798380327.275655]], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}, "due_date": {"first_at": 1798223101.446824, "seen": 11, "recent": 11, "misses": [[3, 1798223101.765908], [4, 1798223101.98693], [5, 1798223102.088278], [9, 1798223109.489207], [11, 1798380328.189424]], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}, "pay_link": {"first_at": 1798223101.446824, "seen": 11, "recent": 11, "misses": [], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}, "no_discount": {"first_at": 1798223101.446824, "seen": 11, "recent": 11, "misses": [], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}, "tone": {"first_at": 1798223101.446824, "seen": 5, "recent": 5, "misses": [], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}}');
INSERT INTO "trends_watch" VALUES(2,'{"amounts": {"first_at": 1798380328.279373, "seen": 2, "recent": 2, "misses": [[2, 1798380328.352603]], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}}');
INSERT INTO "trends_watch" VALUES(3,'{"cap": {"first_at": 1798380327.762898, "seen": 3, "recent": 3, "misses": [[3, 1798380327.973951]], "older_runs": 0, "older_failures": 0, "began_at": null, "risen_rate": 0, "recovery": 0}}');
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
CREATE UNIQUE INDEX "rubrics_rubric_reviewers_rubric_id_user_id_bc4da78c_uniq" ON "rubrics_rubric_reviewers" ("rubric_id", "user_id");
CREATE INDEX "rubrics_rubric_reviewers_rubric_id_9838632e" ON "rubrics_rubric_reviewers" ("rubric_id");
CREATE INDEX "rubrics_rubric_reviewers_user_id_002f79a5" ON "rubrics_rubric_reviewers" ("user_id");
CREATE INDEX "runs_batch_rubric_id_c075ca44" ON "runs_batch" ("rubric_id");
CREATE INDEX "runs_batch_submitter_id_2c261ea9" ON "runs_batch" ("submitter_id");
CREATE INDEX "runs_modelcall_run_id_0bb33ec9" ON "runs_modelcall" ("run_id");
CREATE INDEX "runs_finding_run_id_dff364b4" ON "runs_finding" ("run_id");
CREATE INDEX "runs_tag_name_53b5613f" ON "runs_tag" ("name");
CREATE INDEX "runs_tag_run_id_58ced571" ON "runs_tag" ("run_id");
CREATE INDEX "runs_idempotencykey_batch_id_7de242dc" ON "runs_idempotencykey" ("batch_id");
CREATE INDEX "runs_idempotencykey_run_id_150c7f5d" ON "runs_idempotencykey" ("run_id");
CREATE INDEX "deliveries_due" ON "delivery_delivery" ("state", "webhook_id", "not_before");
CREATE INDEX "delivery_delivery_run_id_601c7efe" ON "delivery_delivery" ("run_id");
CREATE INDEX "delivery_attempt_delivery_id_bf5c6939" ON "delivery_attempt" ("delivery_id");
CREATE INDEX "escalations_label_by_id_506f5a58" ON "escalations_label" ("by_id");
CREATE INDEX "escalations_label_run_id_3459cb8b" ON "escalations_label" ("run_id");
CREATE INDEX "escalations_skip_escalation_id_26f283ab" ON "escalations_skip" ("escalation_id");
CREATE INDEX "escalations_skip_user_id_25ff5b3c" ON "escalations_skip" ("user_id");
CREATE INDEX "rubrics_rubricversion_author_id_23ee276b" ON "rubrics_rubricversion" ("author_id");
CREATE INDEX "rubrics_rubricversion_rubric_id_2e419d7f" ON "rubrics_rubricversion" ("rubric_id");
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
CREATE UNIQUE INDEX "one_open_alert" ON "trends_alert" ("rubric_id", "criterion") WHERE "closed_at" IS NULL;
CREATE INDEX "trends_alert_rubric_id_60ea249d" ON "trends_alert" ("rubric_id");
CREATE INDEX "trends_entry_run_id_d25780a6" ON "trends_entry" ("run_id");
CREATE INDEX "entries_by_time" ON "trends_entry" ("rubric_id", "at");
CREATE INDEX "core_token_user_id_3f64e583" ON "core_token" ("user_id");
CREATE INDEX "escalations_decision_commit_at_ef92ff7d" ON "escalations_decision" ("commit_at");
CREATE INDEX "escalations_decision_by_id_30b3b3b9" ON "escalations_decision" ("by_id");
CREATE INDEX "escalations_decision_run_id_cfc2b943" ON "escalations_decision" ("run_id");
CREATE INDEX "escalations_decision_updated_at_56f6511c" ON "escalations_decision" ("updated_at");
CREATE UNIQUE INDEX "one_open_escalation" ON "escalations_escalation" ("run_id") WHERE NOT ("state" = 'closed');
CREATE INDEX "escalations_escalation_edit_id_358918fd" ON "escalations_escalation" ("edit_id");
CREATE INDEX "escalations_escalation_run_id_f6ffe194" ON "escalations_escalation" ("run_id");
CREATE INDEX "escalations_escalation_claimant_id_d3ac24e5" ON "escalations_escalation" ("claimant_id");
CREATE INDEX "queue_order" ON "escalations_escalation" ("state", "priority" DESC, "due_at", "id");
CREATE INDEX "queue_order_by_rubric" ON "escalations_escalation" ("state", "rubric_id", "priority" DESC, "due_at", "id");
CREATE INDEX "queue_by_due_time" ON "escalations_escalation" ("state", "due_at");
CREATE INDEX "decisions_to_check" ON "escalations_decision" ("status");
CREATE INDEX "queue_came_back" ON "escalations_escalation" ("assignee_id", "came_back_at");
CREATE INDEX "escalations_editor_run_id_fd6d6bba" ON "escalations_editor" ("run_id");
CREATE INDEX "escalations_editor_user_id_ccb78fe5" ON "escalations_editor" ("user_id");
CREATE INDEX "escalations_verdicts_told_id_61a386f4" ON "escalations_verdicts" ("told_id");
CREATE INDEX "escalations_verdicts_run_id_b88f3e69" ON "escalations_verdicts" ("run_id");
CREATE INDEX "escalations_savededit_user_id_3c857d55" ON "escalations_savededit" ("user_id");
CREATE INDEX "runs_result_run_id_9b164c05" ON "runs_result" ("run_id");
CREATE INDEX "runs_run_reference_9ca4a281" ON "runs_run" ("reference");
CREATE INDEX "runs_run_updated_at_bfb0275d" ON "runs_run" ("updated_at");
CREATE INDEX "runs_run_batch_id_9ef9369c" ON "runs_run" ("batch_id");
CREATE INDEX "runs_run_rubric_id_934bd500" ON "runs_run" ("rubric_id");
CREATE INDEX "runs_run_submitter_id_35dadf5c" ON "runs_run" ("submitter_id");
CREATE INDEX "runs_run_rerun_of_id_eff6b400" ON "runs_run" ("rerun_of_id");
CREATE INDEX "runs_by_status" ON "runs_run" ("status", "id");
CREATE INDEX "runs_to_tally" ON "runs_run" ("id") WHERE "untallied";
CREATE INDEX "runs_with_texts" ON "runs_run" ("created_at") WHERE "erased_at" IS NULL;
CREATE INDEX "runs_of_pipelines" ON "runs_run" ("pipeline_run_id") WHERE "pipeline_run_id" IS NOT NULL;
CREATE INDEX "runs_to_take" ON "runs_run" ("status", "stalled_by", "rubric_id", "priority" DESC, "id");
CREATE INDEX "runs_intake_batch_id_6ce33e38" ON "runs_intake" ("batch_id");
CREATE INDEX "studio_rubricdraft_author_id_712f9425" ON "studio_rubricdraft" ("author_id");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_migrations',50);
INSERT INTO "sqlite_sequence" VALUES('django_content_type',53);
INSERT INTO "sqlite_sequence" VALUES('auth_permission',212);
INSERT INTO "sqlite_sequence" VALUES('auth_group',0);
INSERT INTO "sqlite_sequence" VALUES('axes_accessattempt',0);
INSERT INTO "sqlite_sequence" VALUES('axes_accesslog',0);
INSERT INTO "sqlite_sequence" VALUES('core_event',24);
INSERT INTO "sqlite_sequence" VALUES('rubrics_rubric',3);
INSERT INTO "sqlite_sequence" VALUES('runs_round',27);
INSERT INTO "sqlite_sequence" VALUES('runs_idempotencykey',7);
INSERT INTO "sqlite_sequence" VALUES('rubrics_rubricversion',4);
INSERT INTO "sqlite_sequence" VALUES('pipelines_pipeline',1);
INSERT INTO "sqlite_sequence" VALUES('pipelines_comparison',0);
INSERT INTO "sqlite_sequence" VALUES('pipelines_pipelineversion',1);
INSERT INTO "sqlite_sequence" VALUES('pipelines_steprun',5);
INSERT INTO "sqlite_sequence" VALUES('core_auditevent',46);
INSERT INTO "sqlite_sequence" VALUES('runs_tag',1);
INSERT INTO "sqlite_sequence" VALUES('runs_finding',20);
INSERT INTO "sqlite_sequence" VALUES('runs_modelcall',21);
INSERT INTO "sqlite_sequence" VALUES('trends_entry',32);
INSERT INTO "sqlite_sequence" VALUES('trends_rollup',32);
INSERT INTO "sqlite_sequence" VALUES('escalations_label',1);
INSERT INTO "sqlite_sequence" VALUES('studio_case',1);
INSERT INTO "sqlite_sequence" VALUES('pipelines_pipelinerun',3);
INSERT INTO "sqlite_sequence" VALUES('core_token',1);
INSERT INTO "sqlite_sequence" VALUES('core_user',1);
INSERT INTO "sqlite_sequence" VALUES('delivery_webhook',0);
INSERT INTO "sqlite_sequence" VALUES('escalations_decision',5);
INSERT INTO "sqlite_sequence" VALUES('escalations_escalation',9);
INSERT INTO "sqlite_sequence" VALUES('escalations_editor',0);
INSERT INTO "sqlite_sequence" VALUES('escalations_verdicts',0);
INSERT INTO "sqlite_sequence" VALUES('escalations_savededit',2);
INSERT INTO "sqlite_sequence" VALUES('runs_result',146);
INSERT INTO "sqlite_sequence" VALUES('runs_run',17);
INSERT INTO "sqlite_sequence" VALUES('studio_rubricdraft',0);
INSERT INTO "sqlite_sequence" VALUES('runs_dailyspend',6);
INSERT INTO "sqlite_sequence" VALUES('runs_batch',1);
COMMIT;

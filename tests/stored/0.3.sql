BEGIN TRANSACTION;
CREATE TABLE "auth_group" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(150) NOT NULL UNIQUE);
CREATE TABLE "auth_group_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "auth_permission" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(255) NOT NULL, "content_type_id" integer NOT NULL REFERENCES "django_content_type" ("id") DEFERRABLE INITIALLY DEFERRED, "codename" varchar(100) NOT NULL);
INSERT INTO "auth_permission" VALUES(1,'Can add permission',1,'add_permission');
INSERT INTO "auth_permission" VALUES(2,'Can change permission',1,'change_permission');
INSERT INTO "auth_permission" VALUES(3,'Can delete permission',1,'delete_permission');
INSERT INTO "auth_permission" VALUES(4,'Can view permission',1,'view_permission');
INSERT INTO "auth_permission" VALUES(5,'Can add group',2,'add_group');
INSERT INTO "auth_permission" VALUES(6,'Can change group',2,'change_group');
INSERT INTO "auth_permission" VALUES(7,'Can delete group',2,'delete_group');
INSERT INTO "auth_permission" VALUES(8,'Can view group',2,'view_group');
INSERT INTO "auth_permission" VALUES(9,'Can add content type',3,'add_contenttype');
INSERT INTO "auth_permission" VALUES(10,'Can change content type',3,'change_contenttype');
INSERT INTO "auth_permission" VALUES(11,'Can delete content type',3,'delete_contenttype');
INSERT INTO "auth_permission" VALUES(12,'Can view content type',3,'view_contenttype');
INSERT INTO "auth_permission" VALUES(13,'Can add session',4,'add_session');
INSERT INTO "auth_permission" VALUES(14,'Can change session',4,'change_session');
INSERT INTO "auth_permission" VALUES(15,'Can delete session',4,'delete_session');
INSERT INTO "auth_permission" VALUES(16,'Can view session',4,'view_session');
INSERT INTO "auth_permission" VALUES(17,'Can add access failure',5,'add_accessfailurelog');
INSERT INTO "auth_permission" VALUES(18,'Can change access failure',5,'change_accessfailurelog');
INSERT INTO "auth_permission" VALUES(19,'Can delete access failure',5,'delete_accessfailurelog');
INSERT INTO "auth_permission" VALUES(20,'Can view access failure',5,'view_accessfailurelog');
INSERT INTO "auth_permission" VALUES(21,'Can add access attempt',6,'add_accessattempt');
INSERT INTO "auth_permission" VALUES(22,'Can change access attempt',6,'change_accessattempt');
INSERT INTO "auth_permission" VALUES(23,'Can delete access attempt',6,'delete_accessattempt');
INSERT INTO "auth_permission" VALUES(24,'Can view access attempt',6,'view_accessattempt');
INSERT INTO "auth_permission" VALUES(25,'Can add access attempt expiration',7,'add_accessattemptexpiration');
INSERT INTO "auth_permission" VALUES(26,'Can change access attempt expiration',7,'change_accessattemptexpiration');
INSERT INTO "auth_permission" VALUES(27,'Can delete access attempt expiration',7,'delete_accessattemptexpiration');
INSERT INTO "auth_permission" VALUES(28,'Can view access attempt expiration',7,'view_accessattemptexpiration');
INSERT INTO "auth_permission" VALUES(29,'Can add access log',8,'add_accesslog');
INSERT INTO "auth_permission" VALUES(30,'Can change access log',8,'change_accesslog');
INSERT INTO "auth_permission" VALUES(31,'Can delete access log',8,'delete_accesslog');
INSERT INTO "auth_permission" VALUES(32,'Can view access log',8,'view_accesslog');
INSERT INTO "auth_permission" VALUES(33,'Can add team',9,'add_team');
INSERT INTO "auth_permission" VALUES(34,'Can change team',9,'change_team');
INSERT INTO "auth_permission" VALUES(35,'Can delete team',9,'delete_team');
INSERT INTO "auth_permission" VALUES(36,'Can view team',9,'view_team');
INSERT INTO "auth_permission" VALUES(37,'Can add user',10,'add_user');
INSERT INTO "auth_permission" VALUES(38,'Can change user',10,'change_user');
INSERT INTO "auth_permission" VALUES(39,'Can delete user',10,'delete_user');
INSERT INTO "auth_permission" VALUES(40,'Can view user',10,'view_user');
INSERT INTO "auth_permission" VALUES(41,'Can add token',11,'add_token');
INSERT INTO "auth_permission" VALUES(42,'Can change token',11,'change_token');
INSERT INTO "auth_permission" VALUES(43,'Can delete token',11,'delete_token');
INSERT INTO "auth_permission" VALUES(44,'Can view token',11,'view_token');
INSERT INTO "auth_permission" VALUES(45,'Can add sent form',12,'add_sentform');
INSERT INTO "auth_permission" VALUES(46,'Can change sent form',12,'change_sentform');
INSERT INTO "auth_permission" VALUES(47,'Can delete sent form',12,'delete_sentform');
INSERT INTO "auth_permission" VALUES(48,'Can view sent form',12,'view_sentform');
INSERT INTO "auth_permission" VALUES(49,'Can add audit event',13,'add_auditevent');
INSERT INTO "auth_permission" VALUES(50,'Can change audit event',13,'change_auditevent');
INSERT INTO "auth_permission" VALUES(51,'Can delete audit event',13,'delete_auditevent');
INSERT INTO "auth_permission" VALUES(52,'Can view audit event',13,'view_auditevent');
INSERT INTO "auth_permission" VALUES(53,'Can add event',14,'add_event');
INSERT INTO "auth_permission" VALUES(54,'Can change event',14,'change_event');
INSERT INTO "auth_permission" VALUES(55,'Can delete event',14,'delete_event');
INSERT INTO "auth_permission" VALUES(56,'Can view event',14,'view_event');
INSERT INTO "auth_permission" VALUES(57,'Can add mark',15,'add_mark');
INSERT INTO "auth_permission" VALUES(58,'Can change mark',15,'change_mark');
INSERT INTO "auth_permission" VALUES(59,'Can delete mark',15,'delete_mark');
INSERT INTO "auth_permission" VALUES(60,'Can view mark',15,'view_mark');
INSERT INTO "auth_permission" VALUES(61,'Can add model price',16,'add_modelprice');
INSERT INTO "auth_permission" VALUES(62,'Can change model price',16,'change_modelprice');
INSERT INTO "auth_permission" VALUES(63,'Can delete model price',16,'delete_modelprice');
INSERT INTO "auth_permission" VALUES(64,'Can view model price',16,'view_modelprice');
INSERT INTO "auth_permission" VALUES(65,'Can add worker seen',17,'add_workerseen');
INSERT INTO "auth_permission" VALUES(66,'Can change worker seen',17,'change_workerseen');
INSERT INTO "auth_permission" VALUES(67,'Can delete worker seen',17,'delete_workerseen');
INSERT INTO "auth_permission" VALUES(68,'Can view worker seen',17,'view_workerseen');
INSERT INTO "auth_permission" VALUES(69,'Can add rubric',18,'add_rubric');
INSERT INTO "auth_permission" VALUES(70,'Can change rubric',18,'change_rubric');
INSERT INTO "auth_permission" VALUES(71,'Can delete rubric',18,'delete_rubric');
INSERT INTO "auth_permission" VALUES(72,'Can view rubric',18,'view_rubric');
INSERT INTO "auth_permission" VALUES(73,'Can add rubric version',19,'add_rubricversion');
INSERT INTO "auth_permission" VALUES(74,'Can change rubric version',19,'change_rubricversion');
INSERT INTO "auth_permission" VALUES(75,'Can delete rubric version',19,'delete_rubricversion');
INSERT INTO "auth_permission" VALUES(76,'Can view rubric version',19,'view_rubricversion');
INSERT INTO "auth_permission" VALUES(77,'Can add batch',20,'add_batch');
INSERT INTO "auth_permission" VALUES(78,'Can change batch',20,'change_batch');
INSERT INTO "auth_permission" VALUES(79,'Can delete batch',20,'delete_batch');
INSERT INTO "auth_permission" VALUES(80,'Can view batch',20,'view_batch');
INSERT INTO "auth_permission" VALUES(81,'Can add run',21,'add_run');
INSERT INTO "auth_permission" VALUES(82,'Can change run',21,'change_run');
INSERT INTO "auth_permission" VALUES(83,'Can delete run',21,'delete_run');
INSERT INTO "auth_permission" VALUES(84,'Can view run',21,'view_run');
INSERT INTO "auth_permission" VALUES(85,'Can add run texts',22,'add_runtexts');
INSERT INTO "auth_permission" VALUES(86,'Can change run texts',22,'change_runtexts');
INSERT INTO "auth_permission" VALUES(87,'Can delete run texts',22,'delete_runtexts');
INSERT INTO "auth_permission" VALUES(88,'Can view run texts',22,'view_runtexts');
INSERT INTO "auth_permission" VALUES(89,'Can add file',23,'add_file');
INSERT INTO "auth_permission" VALUES(90,'Can change file',23,'change_file');
INSERT INTO "auth_permission" VALUES(91,'Can delete file',23,'delete_file');
INSERT INTO "auth_permission" VALUES(92,'Can view file',23,'view_file');
INSERT INTO "auth_permission" VALUES(93,'Can add file content',24,'add_filecontent');
INSERT INTO "auth_permission" VALUES(94,'Can change file content',24,'change_filecontent');
INSERT INTO "auth_permission" VALUES(95,'Can delete file content',24,'delete_filecontent');
INSERT INTO "auth_permission" VALUES(96,'Can view file content',24,'view_filecontent');
INSERT INTO "auth_permission" VALUES(97,'Can add file page',25,'add_filepage');
INSERT INTO "auth_permission" VALUES(98,'Can change file page',25,'change_filepage');
INSERT INTO "auth_permission" VALUES(99,'Can delete file page',25,'delete_filepage');
INSERT INTO "auth_permission" VALUES(100,'Can view file page',25,'view_filepage');
INSERT INTO "auth_permission" VALUES(101,'Can add file use',26,'add_fileuse');
INSERT INTO "auth_permission" VALUES(102,'Can change file use',26,'change_fileuse');
INSERT INTO "auth_permission" VALUES(103,'Can delete file use',26,'delete_fileuse');
INSERT INTO "auth_permission" VALUES(104,'Can view file use',26,'view_fileuse');
INSERT INTO "auth_permission" VALUES(105,'Can add intake',27,'add_intake');
INSERT INTO "auth_permission" VALUES(106,'Can change intake',27,'change_intake');
INSERT INTO "auth_permission" VALUES(107,'Can delete intake',27,'delete_intake');
INSERT INTO "auth_permission" VALUES(108,'Can view intake',27,'view_intake');
INSERT INTO "auth_permission" VALUES(109,'Can add tag',28,'add_tag');
INSERT INTO "auth_permission" VALUES(110,'Can change tag',28,'change_tag');
INSERT INTO "auth_permission" VALUES(111,'Can delete tag',28,'delete_tag');
INSERT INTO "auth_permission" VALUES(112,'Can view tag',28,'view_tag');
INSERT INTO "auth_permission" VALUES(113,'Can add idempotency key',29,'add_idempotencykey');
INSERT INTO "auth_permission" VALUES(114,'Can change idempotency key',29,'change_idempotencykey');
INSERT INTO "auth_permission" VALUES(115,'Can delete idempotency key',29,'delete_idempotencykey');
INSERT INTO "auth_permission" VALUES(116,'Can view idempotency key',29,'view_idempotencykey');
INSERT INTO "auth_permission" VALUES(117,'Can add round',30,'add_round');
INSERT INTO "auth_permission" VALUES(118,'Can change round',30,'change_round');
INSERT INTO "auth_permission" VALUES(119,'Can delete round',30,'delete_round');
INSERT INTO "auth_permission" VALUES(120,'Can view round',30,'view_round');
INSERT INTO "auth_permission" VALUES(121,'Can add result',31,'add_result');
INSERT INTO "auth_permission" VALUES(122,'Can change result',31,'change_result');
INSERT INTO "auth_permission" VALUES(123,'Can delete result',31,'delete_result');
INSERT INTO "auth_permission" VALUES(124,'Can view result',31,'view_result');
INSERT INTO "auth_permission" VALUES(125,'Can add finding',32,'add_finding');
INSERT INTO "auth_permission" VALUES(126,'Can change finding',32,'change_finding');
INSERT INTO "auth_permission" VALUES(127,'Can delete finding',32,'delete_finding');
INSERT INTO "auth_permission" VALUES(128,'Can view finding',32,'view_finding');
INSERT INTO "auth_permission" VALUES(129,'Can add model call',33,'add_modelcall');
INSERT INTO "auth_permission" VALUES(130,'Can change model call',33,'change_modelcall');
INSERT INTO "auth_permission" VALUES(131,'Can delete model call',33,'delete_modelcall');
INSERT INTO "auth_permission" VALUES(132,'Can view model call',33,'view_modelcall');
INSERT INTO "auth_permission" VALUES(133,'Can add daily spend',34,'add_dailyspend');
INSERT INTO "auth_permission" VALUES(134,'Can change daily spend',34,'change_dailyspend');
INSERT INTO "auth_permission" VALUES(135,'Can delete daily spend',34,'delete_dailyspend');
INSERT INTO "auth_permission" VALUES(136,'Can view daily spend',34,'view_dailyspend');
INSERT INTO "auth_permission" VALUES(137,'Can add spend',35,'add_spend');
INSERT INTO "auth_permission" VALUES(138,'Can change spend',35,'change_spend');
INSERT INTO "auth_permission" VALUES(139,'Can delete spend',35,'delete_spend');
INSERT INTO "auth_permission" VALUES(140,'Can view spend',35,'view_spend');
INSERT INTO "auth_permission" VALUES(141,'Can add escalation',36,'add_escalation');
INSERT INTO "auth_permission" VALUES(142,'Can change escalation',36,'change_escalation');
INSERT INTO "auth_permission" VALUES(143,'Can delete escalation',36,'delete_escalation');
INSERT INTO "auth_permission" VALUES(144,'Can view escalation',36,'view_escalation');
INSERT INTO "auth_permission" VALUES(145,'Can add decision',37,'add_decision');
INSERT INTO "auth_permission" VALUES(146,'Can change decision',37,'change_decision');
INSERT INTO "auth_permission" VALUES(147,'Can delete decision',37,'delete_decision');
INSERT INTO "auth_permission" VALUES(148,'Can view decision',37,'view_decision');
INSERT INTO "auth_permission" VALUES(149,'Can add verdicts',38,'add_verdicts');
INSERT INTO "auth_permission" VALUES(150,'Can change verdicts',38,'change_verdicts');
INSERT INTO "auth_permission" VALUES(151,'Can delete verdicts',38,'delete_verdicts');
INSERT INTO "auth_permission" VALUES(152,'Can view verdicts',38,'view_verdicts');
INSERT INTO "auth_permission" VALUES(153,'Can add editor',39,'add_editor');
INSERT INTO "auth_permission" VALUES(154,'Can change editor',39,'change_editor');
INSERT INTO "auth_permission" VALUES(155,'Can delete editor',39,'delete_editor');
INSERT INTO "auth_permission" VALUES(156,'Can view editor',39,'view_editor');
INSERT INTO "auth_permission" VALUES(157,'Can add saved edit',40,'add_savededit');
INSERT INTO "auth_permission" VALUES(158,'Can change saved edit',40,'change_savededit');
INSERT INTO "auth_permission" VALUES(159,'Can delete saved edit',40,'delete_savededit');
INSERT INTO "auth_permission" VALUES(160,'Can view saved edit',40,'view_savededit');
INSERT INTO "auth_permission" VALUES(161,'Can add skip',41,'add_skip');
INSERT INTO "auth_permission" VALUES(162,'Can change skip',41,'change_skip');
INSERT INTO "auth_permission" VALUES(163,'Can delete skip',41,'delete_skip');
INSERT INTO "auth_permission" VALUES(164,'Can view skip',41,'view_skip');
INSERT INTO "auth_permission" VALUES(165,'Can add label',42,'add_label');
INSERT INTO "auth_permission" VALUES(166,'Can change label',42,'change_label');
INSERT INTO "auth_permission" VALUES(167,'Can delete label',42,'delete_label');
INSERT INTO "auth_permission" VALUES(168,'Can view label',42,'view_label');
INSERT INTO "auth_permission" VALUES(169,'Can add pipeline',43,'add_pipeline');
INSERT INTO "auth_permission" VALUES(170,'Can change pipeline',43,'change_pipeline');
INSERT INTO "auth_permission" VALUES(171,'Can delete pipeline',43,'delete_pipeline');
INSERT INTO "auth_permission" VALUES(172,'Can view pipeline',43,'view_pipeline');
INSERT INTO "auth_permission" VALUES(173,'Can add pipeline version',44,'add_pipelineversion');
INSERT INTO "auth_permission" VALUES(174,'Can change pipeline version',44,'change_pipelineversion');
INSERT INTO "auth_permission" VALUES(175,'Can delete pipeline version',44,'delete_pipelineversion');
INSERT INTO "auth_permission" VALUES(176,'Can view pipeline version',44,'view_pipelineversion');
INSERT INTO "auth_permission" VALUES(177,'Can add comparison',45,'add_comparison');
INSERT INTO "auth_permission" VALUES(178,'Can change comparison',45,'change_comparison');
INSERT INTO "auth_permission" VALUES(179,'Can delete comparison',45,'delete_comparison');
INSERT INTO "auth_permission" VALUES(180,'Can view comparison',45,'view_comparison');
INSERT INTO "auth_permission" VALUES(181,'Can add pipeline run',46,'add_pipelinerun');
INSERT INTO "auth_permission" VALUES(182,'Can change pipeline run',46,'change_pipelinerun');
INSERT INTO "auth_permission" VALUES(183,'Can delete pipeline run',46,'delete_pipelinerun');
INSERT INTO "auth_permission" VALUES(184,'Can view pipeline run',46,'view_pipelinerun');
INSERT INTO "auth_permission" VALUES(185,'Can add step run',47,'add_steprun');
INSERT INTO "auth_permission" VALUES(186,'Can change step run',47,'change_steprun');
INSERT INTO "auth_permission" VALUES(187,'Can delete step run',47,'delete_steprun');
INSERT INTO "auth_permission" VALUES(188,'Can view step run',47,'view_steprun');
INSERT INTO "auth_permission" VALUES(189,'Can add webhook',48,'add_webhook');
INSERT INTO "auth_permission" VALUES(190,'Can change webhook',48,'change_webhook');
INSERT INTO "auth_permission" VALUES(191,'Can delete webhook',48,'delete_webhook');
INSERT INTO "auth_permission" VALUES(192,'Can view webhook',48,'view_webhook');
INSERT INTO "auth_permission" VALUES(193,'Can add delivery',49,'add_delivery');
INSERT INTO "auth_permission" VALUES(194,'Can change delivery',49,'change_delivery');
INSERT INTO "auth_permission" VALUES(195,'Can delete delivery',49,'delete_delivery');
INSERT INTO "auth_permission" VALUES(196,'Can view delivery',49,'view_delivery');
INSERT INTO "auth_permission" VALUES(197,'Can add attempt',50,'add_attempt');
INSERT INTO "auth_permission" VALUES(198,'Can change attempt',50,'change_attempt');
INSERT INTO "auth_permission" VALUES(199,'Can delete attempt',50,'delete_attempt');
INSERT INTO "auth_permission" VALUES(200,'Can view attempt',50,'view_attempt');
INSERT INTO "auth_permission" VALUES(201,'Can add entry',51,'add_entry');
INSERT INTO "auth_permission" VALUES(202,'Can change entry',51,'change_entry');
INSERT INTO "auth_permission" VALUES(203,'Can delete entry',51,'delete_entry');
INSERT INTO "auth_permission" VALUES(204,'Can view entry',51,'view_entry');
INSERT INTO "auth_permission" VALUES(205,'Can add rollup',52,'add_rollup');
INSERT INTO "auth_permission" VALUES(206,'Can change rollup',52,'change_rollup');
INSERT INTO "auth_permission" VALUES(207,'Can delete rollup',52,'delete_rollup');
INSERT INTO "auth_permission" VALUES(208,'Can view rollup',52,'view_rollup');
INSERT INTO "auth_permission" VALUES(209,'Can add watch',53,'add_watch');
INSERT INTO "auth_permission" VALUES(210,'Can change watch',53,'change_watch');
INSERT INTO "auth_permission" VALUES(211,'Can delete watch',53,'delete_watch');
INSERT INTO "auth_permission" VALUES(212,'Can view watch',53,'view_watch');
INSERT INTO "auth_permission" VALUES(213,'Can add alert',54,'add_alert');
INSERT INTO "auth_permission" VALUES(214,'Can change alert',54,'change_alert');
INSERT INTO "auth_permission" VALUES(215,'Can delete alert',54,'delete_alert');
INSERT INTO "auth_permission" VALUES(216,'Can view alert',54,'view_alert');
INSERT INTO "auth_permission" VALUES(217,'Can add rubric draft',55,'add_rubricdraft');
INSERT INTO "auth_permission" VALUES(218,'Can change rubric draft',55,'change_rubricdraft');
INSERT INTO "auth_permission" VALUES(219,'Can delete rubric draft',55,'delete_rubricdraft');
INSERT INTO "auth_permission" VALUES(220,'Can view rubric draft',55,'view_rubricdraft');
INSERT INTO "auth_permission" VALUES(221,'Can add case',56,'add_case');
INSERT INTO "auth_permission" VALUES(222,'Can change case',56,'change_case');
INSERT INTO "auth_permission" VALUES(223,'Can delete case',56,'delete_case');
INSERT INTO "auth_permission" VALUES(224,'Can view case',56,'view_case');
INSERT INTO "auth_permission" VALUES(225,'Can add answer',57,'add_answer');
INSERT INTO "auth_permission" VALUES(226,'Can change answer',57,'change_answer');
INSERT INTO "auth_permission" VALUES(227,'Can delete answer',57,'delete_answer');
INSERT INTO "auth_permission" VALUES(228,'Can view answer',57,'view_answer');
INSERT INTO "auth_permission" VALUES(229,'Can add trial',58,'add_trial');
INSERT INTO "auth_permission" VALUES(230,'Can change trial',58,'change_trial');
INSERT INTO "auth_permission" VALUES(231,'Can delete trial',58,'delete_trial');
INSERT INTO "auth_permission" VALUES(232,'Can view trial',58,'view_trial');
INSERT INTO "auth_permission" VALUES(233,'Can add change',59,'add_change');
INSERT INTO "auth_permission" VALUES(234,'Can change change',59,'change_change');
INSERT INTO "auth_permission" VALUES(235,'Can delete change',59,'delete_change');
INSERT INTO "auth_permission" VALUES(236,'Can view change',59,'view_change');
CREATE TABLE "axes_accessattempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "get_data" text NOT NULL, "post_data" text NOT NULL, "failures_since_start" integer unsigned NOT NULL CHECK ("failures_since_start" >= 0));
CREATE TABLE "axes_accessattemptexpiration" ("access_attempt_id" integer NOT NULL PRIMARY KEY REFERENCES "axes_accessattempt" ("id") DEFERRABLE INITIALLY DEFERRED, "expires_at" datetime NOT NULL);
CREATE TABLE "axes_accessfailurelog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "locked_out" bool NOT NULL);
CREATE TABLE "axes_accesslog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "logout_time" datetime NULL, "session_hash" varchar(64) NOT NULL);
CREATE TABLE "core_auditevent" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "action" varchar(40) NOT NULL, "run_id" bigint NULL, "decision_id" bigint NULL, "subject" varchar(250) NOT NULL, "actor_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric" varchar(64) NOT NULL, "team_id" varchar(64) NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "core_auditevent" VALUES(1,'2026-12-29 11:29:17.386774','team.added',NULL,NULL,'hr',NULL,'','hr');
INSERT INTO "core_auditevent" VALUES(2,'2026-12-29 11:29:17.689581','rubric.published',NULL,NULL,'invoice v1',NULL,'invoice',NULL);
INSERT INTO "core_auditevent" VALUES(3,'2026-12-29 11:29:18.040720','rubric.published',NULL,NULL,'letter v1',NULL,'letter',NULL);
INSERT INTO "core_auditevent" VALUES(4,'2026-12-29 11:29:18.395561','rubric.published',NULL,NULL,'moved v1',NULL,'moved',NULL);
INSERT INTO "core_auditevent" VALUES(5,'2026-12-29 11:29:18.636532','pipeline.saved',NULL,NULL,'job v1',NULL,'','hr');
INSERT INTO "core_auditevent" VALUES(6,'2026-12-29 11:29:18.639470','pipeline.published',NULL,NULL,'job v1',NULL,'','hr');
INSERT INTO "core_auditevent" VALUES(7,'2026-12-29 11:29:18.969930','cases.saved',NULL,NULL,'invoice: 1',NULL,'invoice',NULL);
INSERT INTO "core_auditevent" VALUES(8,'2026-12-29 11:29:19.169705','user.added',NULL,NULL,'root (admin)',NULL,'',NULL);
INSERT INTO "core_auditevent" VALUES(9,'2026-12-29 11:29:19.357504','token.added',NULL,NULL,'rl_DzH-mI… for root',NULL,'',NULL);
INSERT INTO "core_auditevent" VALUES(10,'2026-12-29 11:29:19.611997','user.added',NULL,NULL,'hr-admin (admin in hr)',NULL,'','hr');
INSERT INTO "core_auditevent" VALUES(11,'2026-12-29 11:29:19.814125','user.added',NULL,NULL,'both (operator in default, hr)',NULL,'',NULL);
INSERT INTO "core_auditevent" VALUES(12,'2026-12-29 11:29:20.009605','token.added',NULL,NULL,'rl_Eu-EPa… for hr-admin',NULL,'','hr');
INSERT INTO "core_auditevent" VALUES(13,'2026-12-29 11:29:20.198719','token.added',NULL,NULL,'rl_zNpe9G… for both',NULL,'',NULL);
INSERT INTO "core_auditevent" VALUES(14,'2026-12-29 11:29:20.389522','token.added',NULL,NULL,'rl_T20Vmp… for both',NULL,'',NULL);
INSERT INTO "core_auditevent" VALUES(15,'2026-12-29 11:29:20.576286','token.added',NULL,NULL,'rl_YZtaOr… for both',NULL,'',NULL);
INSERT INTO "core_auditevent" VALUES(16,'2026-12-29 11:29:21.246786','run.submitted',1,NULL,'',1,'',NULL);
INSERT INTO "core_auditevent" VALUES(17,'2026-12-29 11:29:21.445573','run.submitted',2,NULL,'',1,'',NULL);
INSERT INTO "core_auditevent" VALUES(18,'2026-12-29 11:29:21.578905','item.held',2,NULL,'',1,'',NULL);
INSERT INTO "core_auditevent" VALUES(19,'2026-12-29 11:29:21.584486','run.seen',2,NULL,'',1,'',NULL);
INSERT INTO "core_auditevent" VALUES(20,'2026-12-29 11:29:21.613960','item.edit',2,1,'',1,'',NULL);
INSERT INTO "core_auditevent" VALUES(21,'2026-12-29 11:29:21.632000','run.submitted',3,NULL,'',1,'',NULL);
INSERT INTO "core_auditevent" VALUES(22,'2026-12-29 11:29:21.672062','run.submitted',4,NULL,'',1,'',NULL);
INSERT INTO "core_auditevent" VALUES(23,'2026-12-29 11:29:21.769259','run.submitted',5,NULL,'',1,'',NULL);
INSERT INTO "core_auditevent" VALUES(24,'2026-12-29 11:29:21.872070','run.submitted',6,NULL,'',1,'',NULL);
INSERT INTO "core_auditevent" VALUES(25,'2026-12-29 11:29:21.873223','pipeline.started',NULL,NULL,'21d07411-d65b-4096-95cf-6ddc868caedf',1,'','hr');
INSERT INTO "core_auditevent" VALUES(26,'2026-12-29 11:29:22.514443','rubric.moved',NULL,NULL,'moved: from default to hr',NULL,'moved','default');
INSERT INTO "core_auditevent" VALUES(27,'2026-12-29 11:29:25.598847','corrections.exported',NULL,NULL,'invoice',1,'invoice',NULL);
INSERT INTO "core_auditevent" VALUES(28,'2026-12-29 11:29:25.609336','run.seen',4,NULL,'',1,'',NULL);
INSERT INTO "core_auditevent" VALUES(29,'2026-12-29 11:29:26.022887','webhook.added',NULL,NULL,'127.0.0.1',NULL,'','hr');
INSERT INTO "core_auditevent" VALUES(30,'2026-12-29 11:29:26.243570','run.submitted',7,NULL,'',NULL,'',NULL);
INSERT INTO "core_auditevent" VALUES(31,'2026-12-29 11:29:27.487787','corrections.exported',NULL,NULL,'invoice',NULL,'invoice',NULL);
CREATE TABLE "core_event" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL, "type" varchar(20) NOT NULL, "run_id" bigint NULL, "at" datetime NOT NULL, "state" text NOT NULL, "addressed" bool NOT NULL, "pipeline_run_id" bigint NULL);
INSERT INTO "core_event" VALUES(1,'ffd084ec18ee46ce95138ebb4db1ca2d','run.passed',1,'2026-12-29 11:29:21.426984','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 2}',1,NULL);
INSERT INTO "core_event" VALUES(2,'5708864f47d24a0896f4c729e7f1d41e','run.escalated',2,'2026-12-29 11:29:21.553476','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1,NULL);
INSERT INTO "core_event" VALUES(3,'a812dbce065e4d959908ec16a04f7d34','run.approved',2,'2026-12-29 11:29:21.618269','{"attempt": 1, "stop_reason": "no_progress", "stuck_at": "checks", "best_round": 1}',1,NULL);
INSERT INTO "core_event" VALUES(4,'b379d67233ce497a9e2c840adabcbd77','run.passed',3,'2026-12-29 11:29:21.656075','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 2}',1,NULL);
INSERT INTO "core_event" VALUES(5,'fb94e51b446e4e7c97b59c0dcc95d9a5','run.escalated',4,'2026-12-29 11:29:21.751826','{"attempt": 1, "stop_reason": "max_rounds", "stuck_at": "checks", "best_round": 1}',1,NULL);
INSERT INTO "core_event" VALUES(6,'ba9825350c5f4096bb82095024fd175c','run.escalated',5,'2026-12-29 11:29:21.852065','{"attempt": 1, "stop_reason": "max_rounds", "stuck_at": "checks", "best_round": 1}',1,NULL);
INSERT INTO "core_event" VALUES(7,'e5b2ad026c8c407abf170ffd0fd9e513','run.passed',6,'2026-12-29 11:29:21.955787','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 1}',1,NULL);
INSERT INTO "core_event" VALUES(8,'a94151cf50f14ba988a1432a300d7770','pipeline.done',NULL,'2026-12-29 11:29:22.201438','{}',1,1);
CREATE TABLE "core_mark" ("name" varchar(100) NOT NULL PRIMARY KEY, "at" datetime NOT NULL, "number" bigint NOT NULL);
INSERT INTO "core_mark" VALUES('test cases','2026-12-29 11:29:18.966923',0);
INSERT INTO "core_mark" VALUES('tally','2026-12-29 11:29:22.955125',0);
CREATE TABLE "core_modelprice" ("model" varchar(200) NOT NULL PRIMARY KEY, "input" decimal NOT NULL, "output" decimal NOT NULL, "cache_read" decimal NULL, "cache_write" decimal NULL);
CREATE TABLE "core_sentform" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(64) NOT NULL, "content" varchar(64) NOT NULL, "led_to" text NOT NULL, "at" datetime NOT NULL, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "a_form_acts_once" UNIQUE ("user_id", "key"));
CREATE TABLE "core_team" ("slug" varchar(64) NOT NULL PRIMARY KEY, "daily_limit_usd" decimal NULL);
INSERT INTO "core_team" VALUES('default',NULL);
INSERT INTO "core_team" VALUES('hr',5);
CREATE TABLE "core_token" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL UNIQUE, "hint" varchar(12) NOT NULL, "created_at" datetime NOT NULL, "revoked_at" datetime NULL, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "name" varchar(100) NOT NULL, "expires_at" datetime NULL, "rubrics" text NULL, "teams" text NULL);
INSERT INTO "core_token" VALUES(1,'a7d296acb056d9629bc5ce5fa44753ecba62868bcec8ad2b1a6282c3ee3a15f5','rl_DzH-mI','2026-12-29 11:29:19.355688',NULL,1,'',NULL,NULL,NULL);
INSERT INTO "core_token" VALUES(2,'26dc2a322ca1e540e0031d651d07911ae6a6d9873e408c60c97cca4407cd05b7','rl_Eu-EPa','2026-12-29 11:29:20.007775',NULL,2,'',NULL,NULL,NULL);
INSERT INTO "core_token" VALUES(3,'2b2549d444b85f550ecedf8109e5b1e8d5255d398d53f0e3fe940927997cf357','rl_zNpe9G','2026-12-29 11:29:20.198044',NULL,3,'',NULL,'["letter"]',NULL);
INSERT INTO "core_token" VALUES(4,'cd36acea650503f9eee948692c19ee2771045d3a7dbe02db42b043b2796c4efa','rl_T20Vmp','2026-12-29 11:29:20.387753',NULL,3,'','2026-12-29 11:29:21.249413',NULL,NULL);
INSERT INTO "core_token" VALUES(5,'459e639fa40da8b3eb7d6b4467ef67cee7c200f8f8f868d9de817fc3c64bdb6f','rl_YZtaOr','2026-12-29 11:29:20.574531',NULL,3,'',NULL,NULL,NULL);
CREATE TABLE "core_user" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "password" varchar(128) NOT NULL, "last_login" datetime NULL, "is_superuser" bool NOT NULL, "username" varchar(150) NOT NULL UNIQUE, "first_name" varchar(150) NOT NULL, "last_name" varchar(150) NOT NULL, "email" varchar(254) NOT NULL, "is_staff" bool NOT NULL, "is_active" bool NOT NULL, "date_joined" datetime NOT NULL, "role" varchar(10) NOT NULL, "session_epoch" integer unsigned NOT NULL CHECK ("session_epoch" >= 0), "identity" varchar(64) NULL UNIQUE, "is_owner" bool NOT NULL);
INSERT INTO "core_user" VALUES(1,'pbkdf2_sha256$1$9SONi6YaewWwW4jsjNAX1y$M5lskRU3so6H0UULJSl++w41CC8huFrGEi/GrzYCntI=',NULL,0,'root','','','',0,1,'2026-12-29 11:29:19.155404','admin',0,NULL,1);
INSERT INTO "core_user" VALUES(2,'pbkdf2_sha256$1$J0OOCTljZ3ZxCVK0d8csxR$6ZqDy1uCiH/KF1e4vsGXR7She/H/jFITP7HSc8vtvtU=',NULL,0,'hr-admin','','','',0,1,'2026-12-29 11:29:19.596574','admin',0,NULL,0);
INSERT INTO "core_user" VALUES(3,'pbkdf2_sha256$1$CkVWZfAsbHEdj4RYkoPI7N$RAUuqK81N64VJeW8BA+SzlyeNC+9z0N8mnfv1+f4lFk=',NULL,0,'both','','','',0,1,'2026-12-29 11:29:19.798339','operator',0,NULL,0);
CREATE TABLE "core_user_groups" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "core_user_teams" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "team_id" varchar(64) NOT NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "core_user_teams" VALUES(1,2,'hr');
INSERT INTO "core_user_teams" VALUES(2,3,'default');
INSERT INTO "core_user_teams" VALUES(3,3,'hr');
CREATE TABLE "core_user_user_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "core_workerseen" ("name" varchar(200) NOT NULL PRIMARY KEY, "at" datetime NOT NULL, "busy" integer unsigned NOT NULL CHECK ("busy" >= 0), "threads" integer unsigned NOT NULL CHECK ("threads" >= 0), "without_broker" bool NOT NULL);
CREATE TABLE "delivery_attempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "seconds" real NOT NULL, "succeeded" bool NOT NULL, "outcome" varchar(300) NOT NULL, "delivery_id" bigint NOT NULL REFERENCES "delivery_delivery" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "delivery_delivery" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL, "channel" varchar(10) NOT NULL, "notice" text NULL, "state" varchar(10) NOT NULL, "tries" integer unsigned NOT NULL CHECK ("tries" >= 0), "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "not_before" datetime NOT NULL, "created_at" datetime NOT NULL, "event_id" bigint NULL REFERENCES "core_event" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "webhook_id" bigint NULL REFERENCES "delivery_webhook" ("id") DEFERRABLE INITIALLY DEFERRED, "team_id" varchar(64) NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "delivery_webhook" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "url" varchar(2000) NOT NULL, "secret" varchar(100) NOT NULL, "created_at" datetime NOT NULL, "removed_at" datetime NULL, "gets_pipelines" bool NOT NULL, "gets_awaiting_draft" bool NOT NULL, "gone_at" datetime NULL, "old_secret" varchar(100) NOT NULL, "old_secret_until" datetime NULL, "resting_until" datetime NULL, "team_id" varchar(64) NOT NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "delivery_webhook" VALUES(1,'http://127.0.0.1:9/refused-as-private','whsec_EVmVimSXASkd1baESNbmLKaLtOM64AhsjMkAnnE7EoU=','2026-12-29 11:29:26.022225',NULL,1,0,NULL,'',NULL,NULL,'hr');
CREATE TABLE "django_content_type" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app_label" varchar(100) NOT NULL, "model" varchar(100) NOT NULL);
INSERT INTO "django_content_type" VALUES(1,'auth','permission');
INSERT INTO "django_content_type" VALUES(2,'auth','group');
INSERT INTO "django_content_type" VALUES(3,'contenttypes','contenttype');
INSERT INTO "django_content_type" VALUES(4,'sessions','session');
INSERT INTO "django_content_type" VALUES(5,'axes','accessfailurelog');
INSERT INTO "django_content_type" VALUES(6,'axes','accessattempt');
INSERT INTO "django_content_type" VALUES(7,'axes','accessattemptexpiration');
INSERT INTO "django_content_type" VALUES(8,'axes','accesslog');
INSERT INTO "django_content_type" VALUES(9,'core','team');
INSERT INTO "django_content_type" VALUES(10,'core','user');
INSERT INTO "django_content_type" VALUES(11,'core','token');
INSERT INTO "django_content_type" VALUES(12,'core','sentform');
INSERT INTO "django_content_type" VALUES(13,'core','auditevent');
INSERT INTO "django_content_type" VALUES(14,'core','event');
INSERT INTO "django_content_type" VALUES(15,'core','mark');
INSERT INTO "django_content_type" VALUES(16,'core','modelprice');
INSERT INTO "django_content_type" VALUES(17,'core','workerseen');
INSERT INTO "django_content_type" VALUES(18,'rubrics','rubric');
INSERT INTO "django_content_type" VALUES(19,'rubrics','rubricversion');
INSERT INTO "django_content_type" VALUES(20,'runs','batch');
INSERT INTO "django_content_type" VALUES(21,'runs','run');
INSERT INTO "django_content_type" VALUES(22,'runs','runtexts');
INSERT INTO "django_content_type" VALUES(23,'runs','file');
INSERT INTO "django_content_type" VALUES(24,'runs','filecontent');
INSERT INTO "django_content_type" VALUES(25,'runs','filepage');
INSERT INTO "django_content_type" VALUES(26,'runs','fileuse');
INSERT INTO "django_content_type" VALUES(27,'runs','intake');
INSERT INTO "django_content_type" VALUES(28,'runs','tag');
INSERT INTO "django_content_type" VALUES(29,'runs','idempotencykey');
INSERT INTO "django_content_type" VALUES(30,'runs','round');
INSERT INTO "django_content_type" VALUES(31,'runs','result');
INSERT INTO "django_content_type" VALUES(32,'runs','finding');
INSERT INTO "django_content_type" VALUES(33,'runs','modelcall');
INSERT INTO "django_content_type" VALUES(34,'runs','dailyspend');
INSERT INTO "django_content_type" VALUES(35,'runs','spend');
INSERT INTO "django_content_type" VALUES(36,'escalations','escalation');
INSERT INTO "django_content_type" VALUES(37,'escalations','decision');
INSERT INTO "django_content_type" VALUES(38,'escalations','verdicts');
INSERT INTO "django_content_type" VALUES(39,'escalations','editor');
INSERT INTO "django_content_type" VALUES(40,'escalations','savededit');
INSERT INTO "django_content_type" VALUES(41,'escalations','skip');
INSERT INTO "django_content_type" VALUES(42,'escalations','label');
INSERT INTO "django_content_type" VALUES(43,'pipelines','pipeline');
INSERT INTO "django_content_type" VALUES(44,'pipelines','pipelineversion');
INSERT INTO "django_content_type" VALUES(45,'pipelines','comparison');
INSERT INTO "django_content_type" VALUES(46,'pipelines','pipelinerun');
INSERT INTO "django_content_type" VALUES(47,'pipelines','steprun');
INSERT INTO "django_content_type" VALUES(48,'delivery','webhook');
INSERT INTO "django_content_type" VALUES(49,'delivery','delivery');
INSERT INTO "django_content_type" VALUES(50,'delivery','attempt');
INSERT INTO "django_content_type" VALUES(51,'trends','entry');
INSERT INTO "django_content_type" VALUES(52,'trends','rollup');
INSERT INTO "django_content_type" VALUES(53,'trends','watch');
INSERT INTO "django_content_type" VALUES(54,'trends','alert');
INSERT INTO "django_content_type" VALUES(55,'studio','rubricdraft');
INSERT INTO "django_content_type" VALUES(56,'studio','case');
INSERT INTO "django_content_type" VALUES(57,'studio','answer');
INSERT INTO "django_content_type" VALUES(58,'studio','trial');
INSERT INTO "django_content_type" VALUES(59,'studio','change');
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'contenttypes','0001_initial','2026-12-29 11:29:17.296192');
INSERT INTO "django_migrations" VALUES(2,'contenttypes','0002_remove_content_type_name','2026-12-29 11:29:17.297240');
INSERT INTO "django_migrations" VALUES(3,'auth','0001_initial','2026-12-29 11:29:17.297490');
INSERT INTO "django_migrations" VALUES(4,'auth','0002_alter_permission_name_max_length','2026-12-29 11:29:17.297714');
INSERT INTO "django_migrations" VALUES(5,'auth','0003_alter_user_email_max_length','2026-12-29 11:29:17.297905');
INSERT INTO "django_migrations" VALUES(6,'auth','0004_alter_user_username_opts','2026-12-29 11:29:17.298094');
INSERT INTO "django_migrations" VALUES(7,'auth','0005_alter_user_last_login_null','2026-12-29 11:29:17.298270');
INSERT INTO "django_migrations" VALUES(8,'auth','0006_require_contenttypes_0002','2026-12-29 11:29:17.298471');
INSERT INTO "django_migrations" VALUES(9,'auth','0007_alter_validators_add_error_messages','2026-12-29 11:29:17.298682');
INSERT INTO "django_migrations" VALUES(10,'auth','0008_alter_user_username_max_length','2026-12-29 11:29:17.298842');
INSERT INTO "django_migrations" VALUES(11,'auth','0009_alter_user_last_name_max_length','2026-12-29 11:29:17.298992');
INSERT INTO "django_migrations" VALUES(12,'auth','0010_alter_group_name_max_length','2026-12-29 11:29:17.299184');
INSERT INTO "django_migrations" VALUES(13,'auth','0011_update_proxy_permissions','2026-12-29 11:29:17.299336');
INSERT INTO "django_migrations" VALUES(14,'auth','0012_alter_user_first_name_max_length','2026-12-29 11:29:17.299487');
INSERT INTO "django_migrations" VALUES(15,'axes','0001_initial','2026-12-29 11:29:17.299634');
INSERT INTO "django_migrations" VALUES(16,'axes','0002_auto_20151217_2044','2026-12-29 11:29:17.299780');
INSERT INTO "django_migrations" VALUES(17,'axes','0003_auto_20160322_0929','2026-12-29 11:29:17.299927');
INSERT INTO "django_migrations" VALUES(18,'axes','0004_auto_20181024_1538','2026-12-29 11:29:17.300089');
INSERT INTO "django_migrations" VALUES(19,'axes','0005_remove_accessattempt_trusted','2026-12-29 11:29:17.300238');
INSERT INTO "django_migrations" VALUES(20,'axes','0006_remove_accesslog_trusted','2026-12-29 11:29:17.300384');
INSERT INTO "django_migrations" VALUES(21,'axes','0007_alter_accessattempt_unique_together','2026-12-29 11:29:17.300548');
INSERT INTO "django_migrations" VALUES(22,'axes','0008_accessfailurelog','2026-12-29 11:29:17.300693');
INSERT INTO "django_migrations" VALUES(23,'axes','0009_add_session_hash','2026-12-29 11:29:17.300862');
INSERT INTO "django_migrations" VALUES(24,'axes','0010_accessattemptexpiration','2026-12-29 11:29:17.301005');
INSERT INTO "django_migrations" VALUES(25,'core','0001_initial','2026-12-29 11:29:17.301198');
INSERT INTO "django_migrations" VALUES(26,'core','0002_studio_and_pipelines','2026-12-29 11:29:17.301346');
INSERT INTO "django_migrations" VALUES(27,'core','0003_forms_sent_once','2026-12-29 11:29:17.301492');
INSERT INTO "django_migrations" VALUES(28,'core','0004_teams','2026-12-29 11:29:17.301637');
INSERT INTO "django_migrations" VALUES(29,'rubrics','0001_initial','2026-12-29 11:29:17.301782');
INSERT INTO "django_migrations" VALUES(30,'runs','0001_initial','2026-12-29 11:29:17.301933');
INSERT INTO "django_migrations" VALUES(31,'rubrics','0002_studio_and_pipelines','2026-12-29 11:29:17.302102');
INSERT INTO "django_migrations" VALUES(32,'runs','0002_studio_and_pipelines','2026-12-29 11:29:17.302249');
INSERT INTO "django_migrations" VALUES(33,'pipelines','0001_initial','2026-12-29 11:29:17.302392');
INSERT INTO "django_migrations" VALUES(34,'runs','0003_one_way_to_release','2026-12-29 11:29:17.302565');
INSERT INTO "django_migrations" VALUES(35,'runs','0004_digest_idempotency_keys','2026-12-29 11:29:17.302727');
INSERT INTO "django_migrations" VALUES(36,'runs','0005_callers_that_write','2026-12-29 11:29:17.302879');
INSERT INTO "django_migrations" VALUES(37,'runs','0006_examined_and_evidence','2026-12-29 11:29:17.303032');
INSERT INTO "django_migrations" VALUES(38,'runs','0007_files_and_tool_calls','2026-12-29 11:29:17.303195');
INSERT INTO "django_migrations" VALUES(39,'runs','0008_who_wrote_a_round','2026-12-29 11:29:17.303339');
INSERT INTO "django_migrations" VALUES(40,'runs','0009_spend_by_kind','2026-12-29 11:29:17.303481');
INSERT INTO "django_migrations" VALUES(41,'rubrics','0003_teams','2026-12-29 11:29:17.303623');
INSERT INTO "django_migrations" VALUES(42,'runs','0010_teams','2026-12-29 11:29:17.303774');
INSERT INTO "django_migrations" VALUES(43,'delivery','0001_initial','2026-12-29 11:29:17.303916');
INSERT INTO "django_migrations" VALUES(44,'delivery','0002_studio_and_pipelines','2026-12-29 11:29:17.304105');
INSERT INTO "django_migrations" VALUES(45,'delivery','0003_callers_that_write','2026-12-29 11:29:17.304253');
INSERT INTO "django_migrations" VALUES(46,'delivery','0004_teams','2026-12-29 11:29:17.304398');
INSERT INTO "django_migrations" VALUES(47,'delivery','0005_all_in_the_default_team','2026-12-29 11:29:17.304541');
INSERT INTO "django_migrations" VALUES(48,'escalations','0001_initial','2026-12-29 11:29:17.304684');
INSERT INTO "django_migrations" VALUES(49,'escalations','0002_one_way_to_release','2026-12-29 11:29:17.304884');
INSERT INTO "django_migrations" VALUES(50,'escalations','0003_decisions_as_jobs','2026-12-29 11:29:17.305029');
INSERT INTO "django_migrations" VALUES(51,'escalations','0004_forms_sent_once','2026-12-29 11:29:17.305195');
INSERT INTO "django_migrations" VALUES(52,'escalations','0005_callers_that_wait','2026-12-29 11:29:17.305342');
INSERT INTO "django_migrations" VALUES(53,'escalations','0006_fields_changed','2026-12-29 11:29:17.305487');
INSERT INTO "django_migrations" VALUES(54,'escalations','0007_handling_time','2026-12-29 11:29:17.305633');
INSERT INTO "django_migrations" VALUES(55,'escalations','0008_teams','2026-12-29 11:29:17.305805');
INSERT INTO "django_migrations" VALUES(56,'pipelines','0002_stalled_steps','2026-12-29 11:29:17.305953');
INSERT INTO "django_migrations" VALUES(57,'pipelines','0003_teams','2026-12-29 11:29:17.306120');
INSERT INTO "django_migrations" VALUES(58,'sessions','0001_initial','2026-12-29 11:29:17.306267');
INSERT INTO "django_migrations" VALUES(59,'studio','0001_initial','2026-12-29 11:29:17.306412');
INSERT INTO "django_migrations" VALUES(60,'studio','0002_whom_a_case_is_about','2026-12-29 11:29:17.306558');
INSERT INTO "django_migrations" VALUES(61,'studio','0003_forms_sent_once','2026-12-29 11:29:17.306702');
INSERT INTO "django_migrations" VALUES(62,'studio','0004_improving','2026-12-29 11:29:17.306847');
INSERT INTO "django_migrations" VALUES(63,'studio','0005_teams','2026-12-29 11:29:17.306991');
INSERT INTO "django_migrations" VALUES(64,'trends','0001_initial','2026-12-29 11:29:17.307154');
INSERT INTO "django_migrations" VALUES(65,'trends','0002_alerts_for_a_tag','2026-12-29 11:29:17.307300');
INSERT INTO "django_migrations" VALUES(66,'trends','0003_count_anew','2026-12-29 11:29:17.307444');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
CREATE TABLE "escalations_decision" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "action" varchar(10) NOT NULL, "at" datetime NOT NULL, "commit_at" datetime NULL, "override" bool NOT NULL, "round" integer unsigned NULL CHECK ("round" >= 0), "unchanged" bool NOT NULL, "four_eyes" bool NOT NULL, "words_changed" integer unsigned NOT NULL CHECK ("words_changed" >= 0), "listed_reason" text NOT NULL, "reason" text NOT NULL, "text" text NULL, "input_patch" text NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "escalation_id" bigint NOT NULL UNIQUE REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "not_before" datetime NOT NULL, "overridden" text NOT NULL, "overruled" text NOT NULL, "status" varchar(10) NOT NULL, "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "unjudged" text NOT NULL, "updated_at" datetime NOT NULL, "input_replaced" text NULL, "fields_changed" text NOT NULL, "handling_s" real NULL);
INSERT INTO "escalations_decision" VALUES(1,'edit','2026-12-29 11:29:21.612850',NULL,0,1,0,0,5,'','','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,1,2,1,0,'2026-12-29 11:29:21.600405','[]','[]','done',0,'[]','2026-12-29 11:29:21.600400',NULL,'[]',0.034311);
CREATE TABLE "escalations_editor" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "mended_input" bool NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "escalations_escalation" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "kind" varchar(12) NOT NULL, "state" varchar(10) NOT NULL, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "held_by_rule" bool NOT NULL, "priority" integer NOT NULL, "opened_at" datetime NOT NULL, "due_at" datetime NOT NULL, "closed_at" datetime NULL, "assignee_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "edit_id" bigint NULL REFERENCES "escalations_decision" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "claimant_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "claimed_until" datetime NULL, "came_back_at" datetime NULL, "awaited_until" datetime NULL, "claimed_at" datetime NULL, "team_id" varchar(64) NOT NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "escalations_escalation" VALUES(1,'review','closed',3,0,0,'2026-12-29 11:29:21.554115','2026-12-29 15:29:21.553556','2026-12-29 11:29:21.617490',NULL,NULL,1,2,NULL,NULL,NULL,NULL,'2026-12-29 11:29:21.578539','default');
INSERT INTO "escalations_escalation" VALUES(2,'review','open',1,0,0,'2026-12-29 11:29:21.752440','2026-12-29 15:29:21.751912',NULL,NULL,NULL,2,4,NULL,NULL,NULL,NULL,NULL,'hr');
INSERT INTO "escalations_escalation" VALUES(3,'review','open',1,0,0,'2026-12-29 11:29:21.852629','2026-12-29 15:29:21.852153',NULL,NULL,NULL,3,5,NULL,NULL,NULL,NULL,NULL,'hr');
CREATE TABLE "escalations_label" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "verdict" varchar(10) NOT NULL, "criterion" varchar(64) NOT NULL, "finding" integer unsigned NULL CHECK ("finding" >= 0), "detail" text NOT NULL, "at" datetime NOT NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "escalations_savededit" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NULL CHECK ("round" >= 0), "text" text NULL, "escalation_id" bigint NOT NULL REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "reason" text NOT NULL, "action" varchar(10) NOT NULL, "input_patch" text NULL, "revision" integer unsigned NOT NULL CHECK ("revision" >= 0), "window" varchar(32) NOT NULL, CONSTRAINT "one_saved_edit" UNIQUE ("escalation_id", "user_id"));
CREATE TABLE "escalations_skip" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "escalation_id" bigint NOT NULL REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "escalations_verdicts" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL, "results" text NOT NULL, "told_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "escalations_verdicts" VALUES(1,'84c14c2d693f563dd93a99d0bf13e0770d66de8588cd5f5866add47d8b8de3f2','[{"criterion": "tone", "severity": "blocker", "outcome": "passed", "findings": [], "note": "Because.", "refuted": [], "judge_failed": false, "examined": null, "evidence": []}]',1,2);
CREATE TABLE "pipelines_comparison" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "created_at" datetime NOT NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "first_id" bigint NOT NULL REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED, "second_id" bigint NOT NULL REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "pipelines_pipeline" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "current_id" bigint NULL UNIQUE REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED, "team_id" varchar(64) NOT NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "pipelines_pipeline" VALUES(1,'job','job',1,'hr');
CREATE TABLE "pipelines_pipelinerun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "reference" varchar(200) NULL, "status" varchar(10) NOT NULL, "checked" bool NOT NULL, "created_at" datetime NOT NULL, "updated_at" datetime NOT NULL, "finished_at" datetime NULL, "erased_at" datetime NULL, "deadline" datetime NULL, "seconds_left" real NULL, "spent_before" decimal NOT NULL, "error" text NOT NULL, "metadata" text NOT NULL, "output" text NULL, "input" text NOT NULL, "comparison_id" bigint NULL REFERENCES "pipelines_comparison" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_id" bigint NOT NULL REFERENCES "pipelines_pipeline" ("id") DEFERRABLE INITIALLY DEFERRED, "submitter_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED, "trace" text NOT NULL);
INSERT INTO "pipelines_pipelinerun" VALUES(1,'21d07411d65b409695cf6ddc868caedf',NULL,'done',1,'2026-12-29 11:29:21.868633','2026-12-29 11:29:22.200957','2026-12-29 11:29:22.200951',NULL,NULL,NULL,0,'','{}','"Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042"','{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "draft": "Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042"}',NULL,1,1,1,'');
CREATE TABLE "pipelines_pipelineversion" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "note" varchar(500) NOT NULL, "saved_at" datetime NOT NULL, "source" text NOT NULL, "author_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_id" bigint NOT NULL REFERENCES "pipelines_pipeline" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_pipeline_version" UNIQUE ("pipeline_id", "number"));
INSERT INTO "pipelines_pipelineversion" VALUES(1,1,'','2026-12-29 11:29:18.635804','{
 "slug": "job",
 "steps": [
  {
   "id": "r",
   "review": {
    "rubric": "letter",
    "draft": "draft"
   }
  }
 ]
}',NULL,1);
CREATE TABLE "pipelines_steprun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "status" varchar(10) NOT NULL, "updated_at" datetime NOT NULL, "not_before" datetime NOT NULL, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "path" varchar(400) NOT NULL, "trial" bool NOT NULL, "started_at" datetime NULL, "finished_at" datetime NULL, "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "waits" integer unsigned NOT NULL CHECK ("waits" >= 0), "calls" integer unsigned NOT NULL CHECK ("calls" >= 0), "input_tokens" bigint unsigned NOT NULL CHECK ("input_tokens" >= 0), "output_tokens" bigint unsigned NOT NULL CHECK ("output_tokens" >= 0), "cost_usd" decimal NULL, "recorded" bool NOT NULL, "needs_person" bool NOT NULL, "error" text NOT NULL, "output" text NULL, "tool_results" text NOT NULL, "progress" text NOT NULL, "pipeline_run_id" bigint NOT NULL REFERENCES "pipelines_pipelinerun" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "stalled" bool NOT NULL, CONSTRAINT "one_step_per_path" UNIQUE ("pipeline_run_id", "path"));
INSERT INTO "pipelines_steprun" VALUES(1,'done','2026-12-29 11:29:22.199339','2026-12-29 11:29:21.870088',1,0,'r',0,'2026-12-29 11:29:21.870147','2026-12-29 11:29:22.199339',0,0,0,0,0,0,0,0,'','"Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042"','[]','{}',1,6,0);
CREATE TABLE "rubrics_rubric" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "paused" bool NOT NULL, "daily_limit_usd" decimal NULL, "current_id" bigint NULL UNIQUE REFERENCES "rubrics_rubricversion" ("id") DEFERRABLE INITIALLY DEFERRED, "team_id" varchar(64) NOT NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "rubrics_rubric" VALUES(1,'invoice','Invoice',0,NULL,1,'default');
INSERT INTO "rubrics_rubric" VALUES(2,'letter','Invoice',0,NULL,2,'hr');
INSERT INTO "rubrics_rubric" VALUES(3,'moved','Invoice',0,NULL,3,'hr');
CREATE TABLE "rubrics_rubric_reviewers" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "rubrics_rubricversion" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "note" varchar(500) NOT NULL, "published_at" datetime NOT NULL, "source" text NOT NULL, "author_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "waiver" varchar(500) NOT NULL, CONSTRAINT "one_version_per_number" UNIQUE ("rubric_id", "number"));
INSERT INTO "rubrics_rubricversion" VALUES(1,1,'','2026-12-29 11:29:17.688362','{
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
  "timeout_s": 50000
 }
}',NULL,1,'');
INSERT INTO "rubrics_rubricversion" VALUES(2,1,'','2026-12-29 11:29:18.039311','{
 "slug": "letter",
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
 "loop": {
  "mend": true
 }
}',NULL,2,'');
INSERT INTO "rubrics_rubricversion" VALUES(3,1,'','2026-12-29 11:29:18.394363','{
 "slug": "moved",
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
}',NULL,3,'');
CREATE TABLE "runs_batch" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "created_at" datetime NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "submitter_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_batch" VALUES(1,'db2d6c4eb3094ed2b2614daa31ff7ac8','i.jsonl','2026-12-29 11:29:26.240474',1,NULL);
CREATE TABLE "runs_dailyspend" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "day" date NOT NULL, "usd" decimal NOT NULL, "rubric_id" bigint NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "team_id" varchar(64) NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_spend_per_day" UNIQUE ("rubric_id", "day"), CONSTRAINT "one_team_spend_per_day" UNIQUE ("team_id", "day"));
INSERT INTO "runs_dailyspend" VALUES(1,'2026-12-29',0.00416,1,NULL);
CREATE TABLE "runs_file" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "created_at" datetime NOT NULL, "taken" bool NOT NULL, "name" varchar(200) NOT NULL, "media_type" varchar(30) NOT NULL, "page_count" integer unsigned NOT NULL CHECK ("page_count" >= 0), "text" text NULL, "uploader_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_file" VALUES(1,'be2f96afcc454aa2816a582d1504ae4b','2026-12-29 11:29:21.219860',1,'note.txt','text/plain',1,'A made-up note.',1);
CREATE TABLE "runs_filecontent" ("file_id" bigint NOT NULL PRIMARY KEY REFERENCES "runs_file" ("id") DEFERRABLE INITIALLY DEFERRED, "content" BLOB NOT NULL);
INSERT INTO "runs_filecontent" VALUES(1,X'41206D6164652D7570206E6F74652E');
CREATE TABLE "runs_filepage" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "width" real NOT NULL, "height" real NOT NULL, "start" integer unsigned NOT NULL CHECK ("start" >= 0), "words" text NOT NULL, "file_id" bigint NOT NULL REFERENCES "runs_file" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "runs_fileuse" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "file_id" bigint NOT NULL REFERENCES "runs_file" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_fileuse" VALUES(1,1,4);
CREATE TABLE "runs_finding" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "criterion" varchar(64) NOT NULL, "severity" varchar(10) NOT NULL, "refuted" bool NOT NULL, "start" integer unsigned NULL CHECK ("start" >= 0), "end" integer unsigned NULL CHECK ("end" >= 0), "detail" text NOT NULL, "fix" text NOT NULL, "field" text NULL, "replacement" text NULL, "quote" text NULL, "second_opinion" text NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_finding" VALUES(1,1,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,1);
INSERT INTO "runs_finding" VALUES(2,1,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,2);
INSERT INTO "runs_finding" VALUES(3,2,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,2);
INSERT INTO "runs_finding" VALUES(4,1,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,3);
INSERT INTO "runs_finding" VALUES(5,1,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,4);
INSERT INTO "runs_finding" VALUES(6,1,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,5);
CREATE TABLE "runs_idempotencykey" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(255) NOT NULL, "body_digest" varchar(64) NOT NULL, "batch_id" bigint NULL REFERENCES "runs_batch" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_run_id" bigint NULL, CONSTRAINT "one_use_per_key" UNIQUE ("user_id", "key"));
INSERT INTO "runs_idempotencykey" VALUES(1,'2481edd3b03fb258be1d053d556298e7cc5d7e3c2c9c6a04776b20505335d8b3','aa3b3817ec2c92d4ae3b6da2f618569f8c1a86229ac9498b524681a652c6a449',NULL,1,1,NULL);
CREATE TABLE "runs_intake" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "size" integer unsigned NOT NULL CHECK ("size" >= 0), "items" text NOT NULL, "batch_id" bigint NOT NULL REFERENCES "runs_batch" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "rubrics_rubricversion" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "runs_modelcall" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "role" varchar(20) NOT NULL, "model" varchar(200) NOT NULL, "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "round" integer unsigned NOT NULL CHECK ("round" >= 0), "input_tokens" integer unsigned NOT NULL CHECK ("input_tokens" >= 0), "output_tokens" integer unsigned NOT NULL CHECK ("output_tokens" >= 0), "cost_usd" decimal NULL, "usable" bool NOT NULL, "refused" bool NOT NULL, "recorded" bool NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_modelcall" VALUES(1,'2026-12-29 11:29:21.416454','writer','claude-sonnet-5-6',1,1,60,40,0.00052,1,0,0,1);
INSERT INTO "runs_modelcall" VALUES(2,'2026-12-29 11:29:21.421997','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,1);
INSERT INTO "runs_modelcall" VALUES(3,'2026-12-29 11:29:21.426504','judge','claude-opus-5-6',1,2,60,40,0.00104,1,0,0,1);
INSERT INTO "runs_modelcall" VALUES(4,'2026-12-29 11:29:21.550142','writer','claude-sonnet-5-6',1,1,60,40,0.00052,1,0,0,2);
INSERT INTO "runs_modelcall" VALUES(5,'2026-12-29 11:29:21.553209','writer','claude-sonnet-5-6',1,2,60,40,0.00052,1,0,0,2);
INSERT INTO "runs_modelcall" VALUES(6,'2026-12-29 11:29:21.607246','judge','claude-opus-5-6',1,1,60,40,0.00104,1,0,0,2);
CREATE TABLE "runs_result" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "criterion" varchar(64) NOT NULL, "severity" varchar(10) NOT NULL, "outcome" varchar(12) NOT NULL, "note" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "judge_failed" bool NOT NULL, "evidence" text NULL, "examined" integer unsigned NULL CHECK ("examined" >= 0));
INSERT INTO "runs_result" VALUES(1,1,'total','blocker','passed','',1,0,NULL,2);
INSERT INTO "runs_result" VALUES(2,1,'due_date','blocker','failed','',1,0,NULL,0);
INSERT INTO "runs_result" VALUES(3,1,'pay_link','blocker','passed','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(4,1,'no_discount','blocker','passed','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(5,1,'tone','blocker','not_reached','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(11,2,'total','blocker','passed','',1,0,NULL,2);
INSERT INTO "runs_result" VALUES(12,2,'due_date','blocker','passed','',1,0,NULL,1);
INSERT INTO "runs_result" VALUES(13,2,'pay_link','blocker','passed','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(14,2,'no_discount','blocker','passed','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(15,2,'tone','blocker','passed','Because.',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(16,1,'total','blocker','passed','',2,0,NULL,2);
INSERT INTO "runs_result" VALUES(17,1,'due_date','blocker','failed','',2,0,NULL,0);
INSERT INTO "runs_result" VALUES(18,1,'pay_link','blocker','passed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(19,1,'no_discount','blocker','passed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(20,1,'tone','blocker','not_reached','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(21,2,'total','blocker','passed','',2,0,NULL,2);
INSERT INTO "runs_result" VALUES(22,2,'due_date','blocker','failed','',2,0,NULL,0);
INSERT INTO "runs_result" VALUES(23,2,'pay_link','blocker','passed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(24,2,'no_discount','blocker','passed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(25,2,'tone','blocker','not_reached','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(26,1,'total','blocker','failed','',3,0,NULL,2);
INSERT INTO "runs_result" VALUES(27,1,'due_date','blocker','passed','',3,0,NULL,1);
INSERT INTO "runs_result" VALUES(28,1,'pay_link','blocker','passed','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(29,1,'no_discount','blocker','passed','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(30,2,'total','blocker','passed','',3,0,NULL,2);
INSERT INTO "runs_result" VALUES(31,2,'due_date','blocker','passed','',3,0,NULL,1);
INSERT INTO "runs_result" VALUES(32,2,'pay_link','blocker','passed','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(33,2,'no_discount','blocker','passed','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(34,1,'total','blocker','passed','',4,0,NULL,2);
INSERT INTO "runs_result" VALUES(35,1,'due_date','blocker','failed','',4,0,NULL,0);
INSERT INTO "runs_result" VALUES(36,1,'pay_link','blocker','passed','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(37,1,'no_discount','blocker','passed','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(38,1,'total','blocker','passed','',5,0,NULL,2);
INSERT INTO "runs_result" VALUES(39,1,'due_date','blocker','failed','',5,0,NULL,0);
INSERT INTO "runs_result" VALUES(40,1,'pay_link','blocker','passed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(41,1,'no_discount','blocker','passed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(42,1,'total','blocker','passed','',6,0,NULL,2);
INSERT INTO "runs_result" VALUES(43,1,'due_date','blocker','passed','',6,0,NULL,1);
INSERT INTO "runs_result" VALUES(44,1,'pay_link','blocker','passed','',6,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(45,1,'no_discount','blocker','passed','',6,0,NULL,NULL);
CREATE TABLE "runs_round" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "stage" varchar(20) NOT NULL, "repeats" integer unsigned NULL CHECK ("repeats" >= 0), "angle" text NULL, "draft" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "by" varchar(6) NOT NULL, CONSTRAINT "one_round_per_number" UNIQUE ("run_id", "number"));
INSERT INTO "runs_round" VALUES(1,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',1,'writer');
INSERT INTO "runs_round" VALUES(2,2,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',1,'writer');
INSERT INTO "runs_round" VALUES(3,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',2,'writer');
INSERT INTO "runs_round" VALUES(4,2,1,'done',1,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',2,'writer');
INSERT INTO "runs_round" VALUES(5,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',3,'caller');
INSERT INTO "runs_round" VALUES(6,2,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',3,'code');
INSERT INTO "runs_round" VALUES(7,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',4,'caller');
INSERT INTO "runs_round" VALUES(8,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',5,'caller');
INSERT INTO "runs_round" VALUES(9,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',6,'caller');
CREATE TABLE "runs_run" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "reference" varchar(200) NULL, "priority" integer NOT NULL, "sample" bool NOT NULL, "created_at" datetime NOT NULL, "updated_at" datetime NOT NULL, "status" varchar(14) NOT NULL, "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "input_since" integer unsigned NOT NULL CHECK ("input_since" >= 0), "stop_reason" varchar(20) NOT NULL, "stop_detail" text NOT NULL, "stuck_at" varchar(10) NOT NULL, "best_round" integer unsigned NULL CHECK ("best_round" >= 0), "finished_at" datetime NULL, "erased_at" datetime NULL, "untallied" bool NOT NULL, "not_before" datetime NOT NULL, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "deadline" datetime NULL, "seconds_left" real NOT NULL, "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "waiting_for" varchar(300) NOT NULL, "batch_id" bigint NULL REFERENCES "runs_batch" ("id") DEFERRABLE INITIALLY DEFERRED, "rerun_of_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "submitter_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "rubrics_rubricversion" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_run_id" bigint NULL, "stalled_by" varchar(250) NOT NULL, "in_passing" bool NOT NULL, "mode" varchar(10) NOT NULL, "has_files" bool NOT NULL, "withheld" bool NOT NULL, "trace" text NOT NULL);
INSERT INTO "runs_run" VALUES(1,'7711cf5bbe794825b02c4ac924ea8fcc','INV-1',0,0,'2026-12-29 11:29:21.245341','2026-12-29 11:29:21.426793','passed',1,1,'passed','','',2,'2026-12-29 11:29:21.426771',NULL,0,'2026-12-29 11:30:21.333125',2,0,'2026-12-30 01:22:41.333125',50000.0,0,'',NULL,NULL,1,1,1,NULL,'',0,'writer',0,0,'');
INSERT INTO "runs_run" VALUES(2,'052291901b8747e7b020579cf57e88c5','INV-2',0,0,'2026-12-29 11:29:21.445079','2026-12-29 11:29:21.617967','approved',1,1,'no_progress','','checks',1,'2026-12-29 11:29:21.553380',NULL,0,'2026-12-29 11:30:21.545675',3,0,'2026-12-30 01:22:41.545675',50000.0,0,'',NULL,NULL,1,1,1,NULL,'',0,'writer',0,0,'');
INSERT INTO "runs_run" VALUES(3,'573a46c5c75e4b2ab3772005d562ecc5',NULL,0,0,'2026-12-29 11:29:21.631602','2026-12-29 11:29:21.655963','passed',1,1,'passed','','',2,'2026-12-29 11:29:21.655947',NULL,0,'2026-12-29 11:30:21.646665',2,0,'2026-12-29 11:44:21.646665',900.0,0,'',NULL,NULL,2,1,2,NULL,'',0,'writer',0,0,'');
INSERT INTO "runs_run" VALUES(4,'5ac500af13c04360917801bfa579ba38',NULL,0,0,'2026-12-29 11:29:21.670752','2026-12-29 11:29:21.751745','escalated',1,1,'max_rounds','','checks',1,'2026-12-29 11:29:21.751727',NULL,0,'2026-12-29 11:30:21.747597',2,0,'2026-12-29 11:44:21.747597',900.0,0,'',NULL,NULL,2,1,2,NULL,'',0,'writer',1,0,'');
INSERT INTO "runs_run" VALUES(5,'7a10f601504740a89ca7f714d129245f',NULL,0,0,'2026-12-29 11:29:21.768806','2026-12-29 11:29:21.851958','escalated',1,1,'max_rounds','','checks',1,'2026-12-29 11:29:21.851934',NULL,0,'2026-12-29 11:30:21.850055',2,0,'2026-12-29 11:44:21.850055',900.0,0,'',NULL,NULL,3,1,3,NULL,'',0,'writer',0,0,'');
INSERT INTO "runs_run" VALUES(6,'eaa8b901049e4709bd9c572ca04bce2e',NULL,0,0,'2026-12-29 11:29:21.871405','2026-12-29 11:29:21.955691','passed',1,1,'passed','','',1,'2026-12-29 11:29:21.955674',NULL,0,'2026-12-29 11:30:21.953309',2,0,'2026-12-29 11:44:21.953309',900.0,0,'',NULL,NULL,2,1,2,1,'',0,'writer',0,0,'');
INSERT INTO "runs_run" VALUES(7,'6a46581b22f84011be7656f046dd4209',NULL,0,0,'2026-12-29 11:29:26.242567','2026-12-29 11:29:26.242472','queued',1,1,'','','',NULL,NULL,NULL,0,'2026-12-29 11:29:26.242478',0,0,NULL,50000.0,0,'',1,NULL,1,NULL,1,NULL,'',0,'writer',0,0,'');
CREATE TABLE "runs_runtexts" ("run_id" bigint NOT NULL PRIMARY KEY REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "input" text NOT NULL, "metadata" text NOT NULL, "first_draft" text NULL, "sent_back" text NULL, "output" text NULL, "model_written" text NULL, "feedback" text NULL, "offered" text NULL);
INSERT INTO "runs_runtexts" VALUES(1,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(2,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(3,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(4,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(5,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(6,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "draft": "Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042", "tool_results": []}','{"pipeline_run": "21d07411-d65b-4096-95cf-6ddc868caedf", "step": "r"}','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(7,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}',NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE "runs_spend" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "kind" varchar(10) NOT NULL, "span" integer unsigned NOT NULL CHECK ("span" >= 0), "start" bigint NOT NULL, "calls" bigint unsigned NOT NULL CHECK ("calls" >= 0), "unpriced_calls" bigint unsigned NOT NULL CHECK ("unpriced_calls" >= 0), "nano_usd" bigint unsigned NOT NULL CHECK ("nano_usd" >= 0), "rubric_id" bigint NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "team_id" varchar(64) NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_spend" VALUES(1,'run',0,1998381,1,0,520000,1,NULL);
INSERT INTO "runs_spend" VALUES(2,'run',0,1998381,1,0,520000,1,NULL);
INSERT INTO "runs_spend" VALUES(3,'run',0,1998381,1,0,1040000,1,NULL);
INSERT INTO "runs_spend" VALUES(4,'run',0,1998381,1,0,520000,1,NULL);
INSERT INTO "runs_spend" VALUES(5,'run',0,1998381,1,0,520000,1,NULL);
INSERT INTO "runs_spend" VALUES(6,'desk',0,1998381,1,0,1040000,1,NULL);
CREATE TABLE "runs_tag" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(100) NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_tag" VALUES(1,'web',1);
CREATE TABLE "studio_answer" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "question" varchar(64) NOT NULL, "said" text NOT NULL, "at" datetime NOT NULL, "case_id" bigint NOT NULL REFERENCES "studio_case" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_answer_per_question" UNIQUE ("case_id", "question"));
CREATE TABLE "studio_case" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL, "reference" varchar(200) NULL, "input" text NOT NULL, "draft" text NOT NULL, "today" date NOT NULL, "model_written" text NOT NULL, "should_fail" text NOT NULL, "should_pass" text NOT NULL, "sample" bool NOT NULL, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "about" varchar(200) NULL);
INSERT INTO "studio_case" VALUES(1,'invoice',NULL,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042','2026-12-29','[]','[]','[]',0,NULL,NULL);
CREATE TABLE "studio_change" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "passes" bool NULL, "criteria" text NOT NULL, "accepted" bool NULL, "review" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "trial_id" bigint NOT NULL REFERENCES "studio_trial" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "studio_rubricdraft" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL, "source" text NULL, "based_on" integer unsigned NOT NULL CHECK ("based_on" >= 0), "sample_input" text NOT NULL, "sample_draft" text NOT NULL, "revision" integer unsigned NOT NULL CHECK ("revision" >= 0), "window" varchar(32) NOT NULL, "updated_at" datetime NOT NULL, "author_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "copied" text NOT NULL, "team_id" varchar(64) NOT NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_draft_per_admin" UNIQUE ("slug", "author_id"));
CREATE TABLE "studio_trial" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "status" varchar(10) NOT NULL, "updated_at" datetime NOT NULL, "not_before" datetime NOT NULL, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "slug" varchar(64) NOT NULL, "kind" varchar(10) NOT NULL, "source" text NOT NULL, "given" text NOT NULL, "created_at" datetime NOT NULL, "total" integer unsigned NOT NULL CHECK ("total" >= 0), "done" integer unsigned NOT NULL CHECK ("done" >= 0), "cursor" bigint NOT NULL, "result" text NOT NULL, "calls" integer unsigned NOT NULL CHECK ("calls" >= 0), "cost_usd" decimal NULL, "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "trouble" text NOT NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "studio_trial_learned_from" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "trial_id" bigint NOT NULL REFERENCES "studio_trial" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "trends_alert" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "criterion" varchar(64) NOT NULL, "baseline" real NOT NULL, "began_at" datetime NOT NULL, "raised_at" datetime NOT NULL, "closed_at" datetime NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "closed_as" varchar(12) NOT NULL, "lasted_until" datetime NULL, "tag" varchar(100) NOT NULL);
CREATE TABLE "trends_entry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "writer" varchar(200) NOT NULL, "judge" varchar(200) NOT NULL, "counts" text NOT NULL, "at" datetime NOT NULL, "tags" text NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "unwatched" bool NOT NULL);
INSERT INTO "trends_entry" VALUES(1,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "unaided": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 181, "cost": 2080000, "cost_in:1": 520000, "first_draft_cost": 520000, "cost_in:2": 1560000, "written_cost": 2080000, "priced": 1, "priced_released": 1}','2026-12-29 11:29:21.426771','["web"]',1,1,0);
INSERT INTO "trends_entry" VALUES(2,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:no_progress": 1, "finished": 1, "enforced": 1, "escalated": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "revised:due_date": 1, "survived:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "reached:2": 1, "released": 1, "release_ms": 172, "cost": 2080000, "cost_in:1": 1560000, "first_draft_cost": 520000, "cost_in:2": 520000, "written_cost": 2080000, "priced": 1, "priced_released": 1}','2026-12-29 11:29:21.553380','[]',1,2,0);
INSERT INTO "trends_entry" VALUES(3,1,'claude-sonnet-5-6','claude-opus-5-6','{"arrived": 1}','2026-12-29 11:29:21.554115','[]',1,2,0);
INSERT INTO "trends_entry" VALUES(4,1,'claude-sonnet-5-6','claude-opus-5-6','{"closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 59, "edit:4 to 10 words": 1, "handled": 1, "handled_by:1": 1, "changed_by:1": 1, "timed_by:1": 1, "handling_ms:1": 34}','2026-12-29 11:29:21.617490','[]',1,2,0);
INSERT INTO "trends_entry" VALUES(5,1,'','','{"runs": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "unaided": 1, "stopped": 1, "verdict:total": 1, "failed_first:total": 1, "fixed:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "mended": 1, "mended_in:1": 1, "released": 1, "release_ms": 24, "priced": 1, "priced_released": 1}','2026-12-29 11:29:21.655947','[]',2,3,0);
INSERT INTO "trends_entry" VALUES(6,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "enforced": 1, "escalated": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1}','2026-12-29 11:29:21.751727','[]',2,4,0);
INSERT INTO "trends_entry" VALUES(7,1,'','','{"arrived": 1}','2026-12-29 11:29:21.752440','[]',2,4,0);
INSERT INTO "trends_entry" VALUES(8,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "enforced": 1, "escalated": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1}','2026-12-29 11:29:21.851934','[]',3,5,0);
INSERT INTO "trends_entry" VALUES(9,1,'','','{"arrived": 1}','2026-12-29 11:29:21.852629','[]',3,5,0);
INSERT INTO "trends_entry" VALUES(10,1,'','','{"runs": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "unaided": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 84, "priced": 1, "priced_released": 1}','2026-12-29 11:29:21.955674','[]',2,6,0);
CREATE TABLE "trends_rollup" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "writer" varchar(200) NOT NULL, "judge" varchar(200) NOT NULL, "counts" text NOT NULL, "tag" varchar(100) NOT NULL, "span" integer unsigned NOT NULL CHECK ("span" >= 0), "start" bigint NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_rollup_per_block" UNIQUE ("rubric_id", "tag", "span", "start", "version", "writer", "judge"));
INSERT INTO "trends_rollup" VALUES(1,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "stop:passed": 1, "finished": 2, "enforced": 2, "unaided": 1, "stopped": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 2, "fixed:due_date": 1, "revised:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 1, "reached:1": 2, "reached:2": 2, "passed_in:2": 1, "released": 2, "release_ms": 353, "cost": 4160000, "cost_in:1": 2080000, "first_draft_cost": 1040000, "cost_in:2": 2080000, "written_cost": 4160000, "priced": 2, "priced_released": 2, "stop:no_progress": 1, "escalated": 1, "open:due_date": 1, "survived:due_date": 1, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 59, "edit:4 to 10 words": 1, "handled": 1, "handled_by:1": 1, "changed_by:1": 1, "timed_by:1": 1, "handling_ms:1": 34}','',1536,1998336,1);
INSERT INTO "trends_rollup" VALUES(2,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "stop:passed": 1, "finished": 2, "enforced": 2, "unaided": 1, "stopped": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 2, "fixed:due_date": 1, "revised:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 1, "reached:1": 2, "reached:2": 2, "passed_in:2": 1, "released": 2, "release_ms": 353, "cost": 4160000, "cost_in:1": 2080000, "first_draft_cost": 1040000, "cost_in:2": 2080000, "written_cost": 4160000, "priced": 2, "priced_released": 2, "stop:no_progress": 1, "escalated": 1, "open:due_date": 1, "survived:due_date": 1, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 59, "edit:4 to 10 words": 1, "handled": 1, "handled_by:1": 1, "changed_by:1": 1, "timed_by:1": 1, "handling_ms:1": 34}','',384,1998336,1);
INSERT INTO "trends_rollup" VALUES(3,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "stop:passed": 1, "finished": 2, "enforced": 2, "unaided": 1, "stopped": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 2, "fixed:due_date": 1, "revised:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 1, "reached:1": 2, "reached:2": 2, "passed_in:2": 1, "released": 2, "release_ms": 353, "cost": 4160000, "cost_in:1": 2080000, "first_draft_cost": 1040000, "cost_in:2": 2080000, "written_cost": 4160000, "priced": 2, "priced_released": 2, "stop:no_progress": 1, "escalated": 1, "open:due_date": 1, "survived:due_date": 1, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 59, "edit:4 to 10 words": 1, "handled": 1, "handled_by:1": 1, "changed_by:1": 1, "timed_by:1": 1, "handling_ms:1": 34}','',96,1998336,1);
INSERT INTO "trends_rollup" VALUES(4,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "stop:passed": 1, "finished": 2, "enforced": 2, "unaided": 1, "stopped": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 2, "fixed:due_date": 1, "revised:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 1, "reached:1": 2, "reached:2": 2, "passed_in:2": 1, "released": 2, "release_ms": 353, "cost": 4160000, "cost_in:1": 2080000, "first_draft_cost": 1040000, "cost_in:2": 2080000, "written_cost": 4160000, "priced": 2, "priced_released": 2, "stop:no_progress": 1, "escalated": 1, "open:due_date": 1, "survived:due_date": 1, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 59, "edit:4 to 10 words": 1, "handled": 1, "handled_by:1": 1, "changed_by:1": 1, "timed_by:1": 1, "handling_ms:1": 34}','',16,1998368,1);
INSERT INTO "trends_rollup" VALUES(5,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "stop:passed": 1, "finished": 2, "enforced": 2, "unaided": 1, "stopped": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 2, "fixed:due_date": 1, "revised:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 1, "reached:1": 2, "reached:2": 2, "passed_in:2": 1, "released": 2, "release_ms": 353, "cost": 4160000, "cost_in:1": 2080000, "first_draft_cost": 1040000, "cost_in:2": 2080000, "written_cost": 4160000, "priced": 2, "priced_released": 2, "stop:no_progress": 1, "escalated": 1, "open:due_date": 1, "survived:due_date": 1, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 59, "edit:4 to 10 words": 1, "handled": 1, "handled_by:1": 1, "changed_by:1": 1, "timed_by:1": 1, "handling_ms:1": 34}','',4,1998380,1);
INSERT INTO "trends_rollup" VALUES(6,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "stop:passed": 1, "finished": 2, "enforced": 2, "unaided": 1, "stopped": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 2, "fixed:due_date": 1, "revised:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 1, "reached:1": 2, "reached:2": 2, "passed_in:2": 1, "released": 2, "release_ms": 353, "cost": 4160000, "cost_in:1": 2080000, "first_draft_cost": 1040000, "cost_in:2": 2080000, "written_cost": 4160000, "priced": 2, "priced_released": 2, "stop:no_progress": 1, "escalated": 1, "open:due_date": 1, "survived:due_date": 1, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 59, "edit:4 to 10 words": 1, "handled": 1, "handled_by:1": 1, "changed_by:1": 1, "timed_by:1": 1, "handling_ms:1": 34}','',1,1998381,1);
INSERT INTO "trends_rollup" VALUES(7,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "unaided": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 181, "cost": 2080000, "cost_in:1": 520000, "first_draft_cost": 520000, "cost_in:2": 1560000, "written_cost": 2080000, "priced": 1, "priced_released": 1}','web',1536,1998336,1);
INSERT INTO "trends_rollup" VALUES(8,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "unaided": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 181, "cost": 2080000, "cost_in:1": 520000, "first_draft_cost": 520000, "cost_in:2": 1560000, "written_cost": 2080000, "priced": 1, "priced_released": 1}','web',384,1998336,1);
INSERT INTO "trends_rollup" VALUES(9,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "unaided": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 181, "cost": 2080000, "cost_in:1": 520000, "first_draft_cost": 520000, "cost_in:2": 1560000, "written_cost": 2080000, "priced": 1, "priced_released": 1}','web',96,1998336,1);
INSERT INTO "trends_rollup" VALUES(10,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "unaided": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 181, "cost": 2080000, "cost_in:1": 520000, "first_draft_cost": 520000, "cost_in:2": 1560000, "written_cost": 2080000, "priced": 1, "priced_released": 1}','web',16,1998368,1);
INSERT INTO "trends_rollup" VALUES(11,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "unaided": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 181, "cost": 2080000, "cost_in:1": 520000, "first_draft_cost": 520000, "cost_in:2": 1560000, "written_cost": 2080000, "priced": 1, "priced_released": 1}','web',4,1998380,1);
INSERT INTO "trends_rollup" VALUES(12,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "unaided": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "fixed:due_date": 1, "revised:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "reached:1": 1, "reached:2": 1, "passed_in:2": 1, "released": 1, "release_ms": 181, "cost": 2080000, "cost_in:1": 520000, "first_draft_cost": 520000, "cost_in:2": 1560000, "written_cost": 2080000, "priced": 1, "priced_released": 1}','web',1,1998381,1);
INSERT INTO "trends_rollup" VALUES(13,1,'','','{"runs": 3, "stop:passed": 2, "finished": 3, "enforced": 3, "unaided": 2, "stopped": 2, "verdict:total": 3, "failed_first:total": 1, "fixed:total": 1, "verdict:due_date": 3, "verdict:pay_link": 3, "verdict:no_discount": 3, "reached:1": 3, "mended": 1, "mended_in:1": 1, "released": 2, "release_ms": 108, "priced": 3, "priced_released": 2, "stop:max_rounds": 1, "escalated": 1, "failed_first:due_date": 1, "open:due_date": 1, "arrived": 1, "passed_in:1": 1}','',1536,1998336,2);
INSERT INTO "trends_rollup" VALUES(14,1,'','','{"runs": 3, "stop:passed": 2, "finished": 3, "enforced": 3, "unaided": 2, "stopped": 2, "verdict:total": 3, "failed_first:total": 1, "fixed:total": 1, "verdict:due_date": 3, "verdict:pay_link": 3, "verdict:no_discount": 3, "reached:1": 3, "mended": 1, "mended_in:1": 1, "released": 2, "release_ms": 108, "priced": 3, "priced_released": 2, "stop:max_rounds": 1, "escalated": 1, "failed_first:due_date": 1, "open:due_date": 1, "arrived": 1, "passed_in:1": 1}','',384,1998336,2);
INSERT INTO "trends_rollup" VALUES(15,1,'','','{"runs": 3, "stop:passed": 2, "finished": 3, "enforced": 3, "unaided": 2, "stopped": 2, "verdict:total": 3, "failed_first:total": 1, "fixed:total": 1, "verdict:due_date": 3, "verdict:pay_link": 3, "verdict:no_discount": 3, "reached:1": 3, "mended": 1, "mended_in:1": 1, "released": 2, "release_ms": 108, "priced": 3, "priced_released": 2, "stop:max_rounds": 1, "escalated": 1, "failed_first:due_date": 1, "open:due_date": 1, "arrived": 1, "passed_in:1": 1}','',96,1998336,2);
INSERT INTO "trends_rollup" VALUES(16,1,'','','{"runs": 3, "stop:passed": 2, "finished": 3, "enforced": 3, "unaided": 2, "stopped": 2, "verdict:total": 3, "failed_first:total": 1, "fixed:total": 1, "verdict:due_date": 3, "verdict:pay_link": 3, "verdict:no_discount": 3, "reached:1": 3, "mended": 1, "mended_in:1": 1, "released": 2, "release_ms": 108, "priced": 3, "priced_released": 2, "stop:max_rounds": 1, "escalated": 1, "failed_first:due_date": 1, "open:due_date": 1, "arrived": 1, "passed_in:1": 1}','',16,1998368,2);
INSERT INTO "trends_rollup" VALUES(17,1,'','','{"runs": 3, "stop:passed": 2, "finished": 3, "enforced": 3, "unaided": 2, "stopped": 2, "verdict:total": 3, "failed_first:total": 1, "fixed:total": 1, "verdict:due_date": 3, "verdict:pay_link": 3, "verdict:no_discount": 3, "reached:1": 3, "mended": 1, "mended_in:1": 1, "released": 2, "release_ms": 108, "priced": 3, "priced_released": 2, "stop:max_rounds": 1, "escalated": 1, "failed_first:due_date": 1, "open:due_date": 1, "arrived": 1, "passed_in:1": 1}','',4,1998380,2);
INSERT INTO "trends_rollup" VALUES(18,1,'','','{"runs": 3, "stop:passed": 2, "finished": 3, "enforced": 3, "unaided": 2, "stopped": 2, "verdict:total": 3, "failed_first:total": 1, "fixed:total": 1, "verdict:due_date": 3, "verdict:pay_link": 3, "verdict:no_discount": 3, "reached:1": 3, "mended": 1, "mended_in:1": 1, "released": 2, "release_ms": 108, "priced": 3, "priced_released": 2, "stop:max_rounds": 1, "escalated": 1, "failed_first:due_date": 1, "open:due_date": 1, "arrived": 1, "passed_in:1": 1}','',1,1998381,2);
INSERT INTO "trends_rollup" VALUES(19,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "enforced": 1, "escalated": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1, "arrived": 1}','',1536,1998336,3);
INSERT INTO "trends_rollup" VALUES(20,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "enforced": 1, "escalated": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1, "arrived": 1}','',384,1998336,3);
INSERT INTO "trends_rollup" VALUES(21,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "enforced": 1, "escalated": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1, "arrived": 1}','',96,1998336,3);
INSERT INTO "trends_rollup" VALUES(22,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "enforced": 1, "escalated": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1, "arrived": 1}','',16,1998368,3);
INSERT INTO "trends_rollup" VALUES(23,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "enforced": 1, "escalated": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1, "arrived": 1}','',4,1998380,3);
INSERT INTO "trends_rollup" VALUES(24,1,'','','{"runs": 1, "stop:max_rounds": 1, "finished": 1, "enforced": 1, "escalated": 1, "stopped": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "reached:1": 1, "priced": 1, "arrived": 1}','',1,1998381,3);
CREATE TABLE "trends_watch" ("rubric_id" bigint NOT NULL PRIMARY KEY REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "detectors" text NOT NULL);
INSERT INTO "trends_watch" VALUES(1,'{"total": {"first_at": 1798543761.426771, "seen": 2, "recent": [[null, ["web"]], [null, []]], "older": {"runs": 0.0, "failures": 0.0, "tags": {}, "latest": 0, "pairs": 0.0, "chance_pairs": 0.0}, "rises": []}, "due_date": {"first_at": 1798543761.426771, "seen": 2, "recent": [[1798543761.426771, ["web"]], [1798543761.55338, []]], "older": {"runs": 0.0, "failures": 0.0, "tags": {}, "latest": 0, "pairs": 0.0, "chance_pairs": 0.0}, "rises": []}, "pay_link": {"first_at": 1798543761.426771, "seen": 2, "recent": [[null, ["web"]], [null, []]], "older": {"runs": 0.0, "failures": 0.0, "tags": {}, "latest": 0, "pairs": 0.0, "chance_pairs": 0.0}, "rises": []}, "no_discount": {"first_at": 1798543761.426771, "seen": 2, "recent": [[null, ["web"]], [null, []]], "older": {"runs": 0.0, "failures": 0.0, "tags": {}, "latest": 0, "pairs": 0.0, "chance_pairs": 0.0}, "rises": []}, "tone": {"first_at": 1798543761.426771, "seen": 1, "recent": [[null, ["web"]]], "older": {"runs": 0.0, "failures": 0.0, "tags": {}, "latest": 0, "pairs": 0.0, "chance_pairs": 0.0}, "rises": []}}');
INSERT INTO "trends_watch" VALUES(2,'{"total": {"first_at": 1798543761.655947, "seen": 3, "recent": [[1798543761.655947, []], [null, []], [null, []]], "older": {"runs": 0.0, "failures": 0.0, "tags": {}, "latest": 0, "pairs": 0.0, "chance_pairs": 0.0}, "rises": []}, "due_date": {"first_at": 1798543761.655947, "seen": 3, "recent": [[null, []], [1798543761.751727, []], [null, []]], "older": {"runs": 0.0, "failures": 0.0, "tags": {}, "latest": 0, "pairs": 0.0, "chance_pairs": 0.0}, "rises": []}, "pay_link": {"first_at": 1798543761.655947, "seen": 3, "recent": [[null, []], [null, []], [null, []]], "older": {"runs": 0.0, "failures": 0.0, "tags": {}, "latest": 0, "pairs": 0.0, "chance_pairs": 0.0}, "rises": []}, "no_discount": {"first_at": 1798543761.655947, "seen": 3, "recent": [[null, []], [null, []], [null, []]], "older": {"runs": 0.0, "failures": 0.0, "tags": {}, "latest": 0, "pairs": 0.0, "chance_pairs": 0.0}, "rises": []}}');
INSERT INTO "trends_watch" VALUES(3,'{"total": {"first_at": 1798543761.851934, "seen": 1, "recent": [[null, []]], "older": {"runs": 0.0, "failures": 0.0, "tags": {}, "latest": 0, "pairs": 0.0, "chance_pairs": 0.0}, "rises": []}, "due_date": {"first_at": 1798543761.851934, "seen": 1, "recent": [[1798543761.851934, []]], "older": {"runs": 0.0, "failures": 0.0, "tags": {}, "latest": 0, "pairs": 0.0, "chance_pairs": 0.0}, "rises": []}, "pay_link": {"first_at": 1798543761.851934, "seen": 1, "recent": [[null, []]], "older": {"runs": 0.0, "failures": 0.0, "tags": {}, "latest": 0, "pairs": 0.0, "chance_pairs": 0.0}, "rises": []}, "no_discount": {"first_at": 1798543761.851934, "seen": 1, "recent": [[null, []]], "older": {"runs": 0.0, "failures": 0.0, "tags": {}, "latest": 0, "pairs": 0.0, "chance_pairs": 0.0}, "rises": []}}');
CREATE UNIQUE INDEX "auth_permission_content_type_id_codename_01ab375a_uniq" ON "auth_permission" ("content_type_id", "codename");
CREATE INDEX "auth_permission_content_type_id_2f476e4b" ON "auth_permission" ("content_type_id");
CREATE UNIQUE INDEX "auth_group_permissions_group_id_permission_id_0cd325b0_uniq" ON "auth_group_permissions" ("group_id", "permission_id");
CREATE INDEX "auth_group_permissions_group_id_b120cbf9" ON "auth_group_permissions" ("group_id");
CREATE INDEX "auth_group_permissions_permission_id_84c5c92e" ON "auth_group_permissions" ("permission_id");
CREATE UNIQUE INDEX "axes_accessattempt_username_ip_address_user_agent_8ea22282_uniq" ON "axes_accessattempt" ("username", "ip_address", "user_agent");
CREATE INDEX "axes_accessattempt_user_agent_ad89678b" ON "axes_accessattempt" ("user_agent");
CREATE INDEX "axes_accessattempt_ip_address_10922d9c" ON "axes_accessattempt" ("ip_address");
CREATE INDEX "axes_accessattempt_username_3f2d4ca0" ON "axes_accessattempt" ("username");
CREATE INDEX "axes_accesslog_user_agent_0e659004" ON "axes_accesslog" ("user_agent");
CREATE INDEX "axes_accesslog_ip_address_86b417e5" ON "axes_accesslog" ("ip_address");
CREATE INDEX "axes_accesslog_username_df93064b" ON "axes_accesslog" ("username");
CREATE INDEX "axes_accessfailurelog_user_agent_ea145dda" ON "axes_accessfailurelog" ("user_agent");
CREATE INDEX "axes_accessfailurelog_ip_address_2e9f5a7f" ON "axes_accessfailurelog" ("ip_address");
CREATE INDEX "axes_accessfailurelog_username_a8b7e8a4" ON "axes_accessfailurelog" ("username");
CREATE UNIQUE INDEX "django_content_type_app_label_model_76bd3d3b_uniq" ON "django_content_type" ("app_label", "model");
CREATE UNIQUE INDEX "core_user_groups_user_id_group_id_c82fcad1_uniq" ON "core_user_groups" ("user_id", "group_id");
CREATE INDEX "core_user_groups_user_id_70b4d9b8" ON "core_user_groups" ("user_id");
CREATE INDEX "core_user_groups_group_id_fe8c697f" ON "core_user_groups" ("group_id");
CREATE UNIQUE INDEX "core_user_user_permissions_user_id_permission_id_73ea0daa_uniq" ON "core_user_user_permissions" ("user_id", "permission_id");
CREATE INDEX "core_user_user_permissions_user_id_085123d3" ON "core_user_user_permissions" ("user_id");
CREATE INDEX "core_user_user_permissions_permission_id_35ccf601" ON "core_user_user_permissions" ("permission_id");
CREATE UNIQUE INDEX "core_user_teams_user_id_team_id_859458a6_uniq" ON "core_user_teams" ("user_id", "team_id");
CREATE INDEX "core_user_teams_user_id_50be7514" ON "core_user_teams" ("user_id");
CREATE INDEX "core_user_teams_team_id_46d9faef" ON "core_user_teams" ("team_id");
CREATE INDEX "core_auditevent_run_id_6f90a653" ON "core_auditevent" ("run_id");
CREATE INDEX "core_auditevent_actor_id_3bd0c673" ON "core_auditevent" ("actor_id");
CREATE UNIQUE INDEX "one_release" ON "core_event" ("run_id") WHERE "type" IN ('run.passed', 'run.approved');
CREATE INDEX "events_to_address" ON "core_event" ("id") WHERE NOT "addressed";
CREATE INDEX "core_token_user_id_3f64e583" ON "core_token" ("user_id");
CREATE INDEX "delivery_delivery_run_id_601c7efe" ON "delivery_delivery" ("run_id");
CREATE INDEX "deliveries_due" ON "delivery_delivery" ("state", "webhook_id", "not_before");
CREATE INDEX "delivery_attempt_delivery_id_bf5c6939" ON "delivery_attempt" ("delivery_id");
CREATE INDEX "escalations_decision_commit_at_ef92ff7d" ON "escalations_decision" ("commit_at");
CREATE INDEX "escalations_decision_by_id_30b3b3b9" ON "escalations_decision" ("by_id");
CREATE INDEX "escalations_decision_run_id_cfc2b943" ON "escalations_decision" ("run_id");
CREATE INDEX "escalations_decision_updated_at_56f6511c" ON "escalations_decision" ("updated_at");
CREATE INDEX "decisions_to_check" ON "escalations_decision" ("status");
CREATE UNIQUE INDEX "one_open_escalation" ON "escalations_escalation" ("run_id") WHERE NOT ("state" = 'closed');
CREATE INDEX "escalations_escalation_edit_id_358918fd" ON "escalations_escalation" ("edit_id");
CREATE INDEX "escalations_escalation_run_id_f6ffe194" ON "escalations_escalation" ("run_id");
CREATE INDEX "escalations_escalation_claimant_id_d3ac24e5" ON "escalations_escalation" ("claimant_id");
CREATE INDEX "queue_order" ON "escalations_escalation" ("state", "priority" DESC, "due_at", "id");
CREATE INDEX "queue_order_by_rubric" ON "escalations_escalation" ("state", "rubric_id", "priority" DESC, "due_at", "id");
CREATE INDEX "queue_by_due_time" ON "escalations_escalation" ("state", "due_at");
CREATE INDEX "queue_came_back" ON "escalations_escalation" ("assignee_id", "came_back_at");
CREATE INDEX "queue_at_any_time" ON "escalations_escalation" ("closed_at", "rubric_id", "opened_at", "due_at");
CREATE INDEX "queue_order_by_team" ON "escalations_escalation" ("state", "team_id", "priority" DESC, "due_at", "id");
CREATE INDEX "queue_due_by_team" ON "escalations_escalation" ("state", "team_id", "due_at");
CREATE INDEX "escalations_label_by_id_506f5a58" ON "escalations_label" ("by_id");
CREATE INDEX "escalations_label_run_id_3459cb8b" ON "escalations_label" ("run_id");
CREATE INDEX "escalations_savededit_user_id_3c857d55" ON "escalations_savededit" ("user_id");
CREATE INDEX "escalations_skip_escalation_id_26f283ab" ON "escalations_skip" ("escalation_id");
CREATE INDEX "escalations_skip_user_id_25ff5b3c" ON "escalations_skip" ("user_id");
CREATE INDEX "escalations_editor_run_id_fd6d6bba" ON "escalations_editor" ("run_id");
CREATE INDEX "escalations_editor_user_id_ccb78fe5" ON "escalations_editor" ("user_id");
CREATE INDEX "escalations_verdicts_told_id_61a386f4" ON "escalations_verdicts" ("told_id");
CREATE INDEX "escalations_verdicts_run_id_b88f3e69" ON "escalations_verdicts" ("run_id");
CREATE INDEX "pipelines_pipeline_team_id_bc87b2b6" ON "pipelines_pipeline" ("team_id");
CREATE INDEX "pipelines_comparison_by_id_e1e02183" ON "pipelines_comparison" ("by_id");
CREATE INDEX "pipelines_comparison_first_id_c6790a67" ON "pipelines_comparison" ("first_id");
CREATE INDEX "pipelines_comparison_second_id_4f753cc9" ON "pipelines_comparison" ("second_id");
CREATE INDEX "pipelines_pipelineversion_author_id_3baca5da" ON "pipelines_pipelineversion" ("author_id");
CREATE INDEX "pipelines_pipelineversion_pipeline_id_f8b81333" ON "pipelines_pipelineversion" ("pipeline_id");
CREATE INDEX "pipelines_pipelinerun_reference_089215e3" ON "pipelines_pipelinerun" ("reference");
CREATE INDEX "pipelines_pipelinerun_deadline_ada41579" ON "pipelines_pipelinerun" ("deadline");
CREATE INDEX "pipelines_pipelinerun_comparison_id_2ddbb0c5" ON "pipelines_pipelinerun" ("comparison_id");
CREATE INDEX "pipelines_pipelinerun_pipeline_id_a666c2d0" ON "pipelines_pipelinerun" ("pipeline_id");
CREATE INDEX "pipelines_pipelinerun_submitter_id_69fef769" ON "pipelines_pipelinerun" ("submitter_id");
CREATE INDEX "pipelines_pipelinerun_version_id_7cfb22a5" ON "pipelines_pipelinerun" ("version_id");
CREATE INDEX "pipelines_steprun_updated_at_59f82bbc" ON "pipelines_steprun" ("updated_at");
CREATE INDEX "pipelines_steprun_run_id_d042ad8d" ON "pipelines_steprun" ("run_id");
CREATE INDEX "steps_by_status" ON "pipelines_steprun" ("status");
CREATE INDEX "rubrics_rubric_team_id_251d2a64" ON "rubrics_rubric" ("team_id");
CREATE UNIQUE INDEX "rubrics_rubric_reviewers_rubric_id_user_id_bc4da78c_uniq" ON "rubrics_rubric_reviewers" ("rubric_id", "user_id");
CREATE INDEX "rubrics_rubric_reviewers_rubric_id_9838632e" ON "rubrics_rubric_reviewers" ("rubric_id");
CREATE INDEX "rubrics_rubric_reviewers_user_id_002f79a5" ON "rubrics_rubric_reviewers" ("user_id");
CREATE INDEX "rubrics_rubricversion_author_id_23ee276b" ON "rubrics_rubricversion" ("author_id");
CREATE INDEX "rubrics_rubricversion_rubric_id_2e419d7f" ON "rubrics_rubricversion" ("rubric_id");
CREATE INDEX "runs_run_reference_9ca4a281" ON "runs_run" ("reference");
CREATE INDEX "runs_run_updated_at_bfb0275d" ON "runs_run" ("updated_at");
CREATE INDEX "runs_run_batch_id_9ef9369c" ON "runs_run" ("batch_id");
CREATE INDEX "runs_run_rerun_of_id_eff6b400" ON "runs_run" ("rerun_of_id");
CREATE INDEX "runs_run_rubric_id_934bd500" ON "runs_run" ("rubric_id");
CREATE INDEX "runs_run_submitter_id_35dadf5c" ON "runs_run" ("submitter_id");
CREATE INDEX "runs_by_status" ON "runs_run" ("status", "id");
CREATE INDEX "runs_to_tally" ON "runs_run" ("id") WHERE "untallied";
CREATE INDEX "runs_with_texts" ON "runs_run" ("created_at") WHERE "erased_at" IS NULL;
CREATE INDEX "runs_of_pipelines" ON "runs_run" ("pipeline_run_id") WHERE "pipeline_run_id" IS NOT NULL;
CREATE INDEX "runs_to_take" ON "runs_run" ("status", "stalled_by", "rubric_id", "priority" DESC, "id");
CREATE INDEX "runs_batch_rubric_id_c075ca44" ON "runs_batch" ("rubric_id");
CREATE INDEX "runs_batch_submitter_id_2c261ea9" ON "runs_batch" ("submitter_id");
CREATE INDEX "runs_result_run_id_9b164c05" ON "runs_result" ("run_id");
CREATE INDEX "runs_modelcall_run_id_0bb33ec9" ON "runs_modelcall" ("run_id");
CREATE INDEX "runs_idempotencykey_batch_id_7de242dc" ON "runs_idempotencykey" ("batch_id");
CREATE INDEX "runs_idempotencykey_run_id_150c7f5d" ON "runs_idempotencykey" ("run_id");
CREATE INDEX "runs_finding_run_id_dff364b4" ON "runs_finding" ("run_id");
CREATE INDEX "runs_tag_name_53b5613f" ON "runs_tag" ("name");
CREATE INDEX "runs_tag_run_id_58ced571" ON "runs_tag" ("run_id");
CREATE INDEX "runs_intake_batch_id_6ce33e38" ON "runs_intake" ("batch_id");
CREATE INDEX "files_not_taken" ON "runs_file" ("created_at") WHERE NOT "taken";
CREATE INDEX "runs_filepage_file_id_d4cf4fff" ON "runs_filepage" ("file_id");
CREATE INDEX "runs_fileuse_file_id_e7c3ad38" ON "runs_fileuse" ("file_id");
CREATE INDEX "runs_fileuse_run_id_0e551bb1" ON "runs_fileuse" ("run_id");
CREATE INDEX "spend_by_block" ON "runs_spend" ("span", "start");
CREATE INDEX "django_session_expire_date_a5c62663" ON "django_session" ("expire_date");
CREATE INDEX "studio_case_slug_2427f0e8" ON "studio_case" ("slug");
CREATE INDEX "studio_case_run_id_c8a0e172" ON "studio_case" ("run_id");
CREATE INDEX "studio_trial_updated_at_b3b92d82" ON "studio_trial" ("updated_at");
CREATE INDEX "studio_trial_slug_8585986f" ON "studio_trial" ("slug");
CREATE INDEX "studio_trial_by_id_f9182b23" ON "studio_trial" ("by_id");
CREATE INDEX "trials_to_take" ON "studio_trial" ("status");
CREATE UNIQUE INDEX "studio_trial_learned_from_trial_id_run_id_ed951f78_uniq" ON "studio_trial_learned_from" ("trial_id", "run_id");
CREATE INDEX "studio_trial_learned_from_trial_id_4dad5027" ON "studio_trial_learned_from" ("trial_id");
CREATE INDEX "studio_trial_learned_from_run_id_38bb8275" ON "studio_trial_learned_from" ("run_id");
CREATE INDEX "studio_change_run_id_85bdca5f" ON "studio_change" ("run_id");
CREATE INDEX "studio_change_trial_id_b5df6857" ON "studio_change" ("trial_id");
CREATE INDEX "studio_rubricdraft_author_id_712f9425" ON "studio_rubricdraft" ("author_id");
CREATE UNIQUE INDEX "one_open_alert" ON "trends_alert" ("rubric_id", "criterion", "tag") WHERE "closed_at" IS NULL;
CREATE INDEX "trends_alert_rubric_id_60ea249d" ON "trends_alert" ("rubric_id");
CREATE INDEX "trends_entry_run_id_d25780a6" ON "trends_entry" ("run_id");
CREATE INDEX "entries_by_time" ON "trends_entry" ("rubric_id", "at");
CREATE INDEX "entries_to_watch" ON "trends_entry" ("run_id") WHERE "unwatched";
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_migrations',66);
INSERT INTO "sqlite_sequence" VALUES('django_content_type',59);
INSERT INTO "sqlite_sequence" VALUES('auth_permission',236);
INSERT INTO "sqlite_sequence" VALUES('core_auditevent',31);
INSERT INTO "sqlite_sequence" VALUES('rubrics_rubric',3);
INSERT INTO "sqlite_sequence" VALUES('rubrics_rubricversion',3);
INSERT INTO "sqlite_sequence" VALUES('pipelines_pipeline',1);
INSERT INTO "sqlite_sequence" VALUES('pipelines_pipelineversion',1);
INSERT INTO "sqlite_sequence" VALUES('studio_case',1);
INSERT INTO "sqlite_sequence" VALUES('core_user',3);
INSERT INTO "sqlite_sequence" VALUES('core_token',5);
INSERT INTO "sqlite_sequence" VALUES('core_user_teams',3);
INSERT INTO "sqlite_sequence" VALUES('runs_file',1);
INSERT INTO "sqlite_sequence" VALUES('runs_idempotencykey',1);
INSERT INTO "sqlite_sequence" VALUES('runs_run',7);
INSERT INTO "sqlite_sequence" VALUES('runs_tag',1);
INSERT INTO "sqlite_sequence" VALUES('runs_round',9);
INSERT INTO "sqlite_sequence" VALUES('runs_result',45);
INSERT INTO "sqlite_sequence" VALUES('runs_finding',6);
INSERT INTO "sqlite_sequence" VALUES('runs_modelcall',6);
INSERT INTO "sqlite_sequence" VALUES('runs_spend',6);
INSERT INTO "sqlite_sequence" VALUES('runs_dailyspend',6);
INSERT INTO "sqlite_sequence" VALUES('core_event',8);
INSERT INTO "sqlite_sequence" VALUES('escalations_escalation',3);
INSERT INTO "sqlite_sequence" VALUES('escalations_verdicts',1);
INSERT INTO "sqlite_sequence" VALUES('escalations_decision',1);
INSERT INTO "sqlite_sequence" VALUES('runs_fileuse',1);
INSERT INTO "sqlite_sequence" VALUES('pipelines_pipelinerun',1);
INSERT INTO "sqlite_sequence" VALUES('pipelines_steprun',1);
INSERT INTO "sqlite_sequence" VALUES('trends_entry',10);
INSERT INTO "sqlite_sequence" VALUES('trends_rollup',24);
INSERT INTO "sqlite_sequence" VALUES('delivery_webhook',1);
INSERT INTO "sqlite_sequence" VALUES('runs_batch',1);
COMMIT;

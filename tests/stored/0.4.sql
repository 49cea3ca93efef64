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
INSERT INTO "auth_permission" VALUES(61,16,'add_sentform','Can add sent form');
INSERT INTO "auth_permission" VALUES(62,16,'change_sentform','Can change sent form');
INSERT INTO "auth_permission" VALUES(63,16,'delete_sentform','Can delete sent form');
INSERT INTO "auth_permission" VALUES(64,16,'view_sentform','Can view sent form');
INSERT INTO "auth_permission" VALUES(65,17,'add_team','Can add team');
INSERT INTO "auth_permission" VALUES(66,17,'change_team','Can change team');
INSERT INTO "auth_permission" VALUES(67,17,'delete_team','Can delete team');
INSERT INTO "auth_permission" VALUES(68,17,'view_team','Can view team');
INSERT INTO "auth_permission" VALUES(69,18,'add_rubric','Can add rubric');
INSERT INTO "auth_permission" VALUES(70,18,'change_rubric','Can change rubric');
INSERT INTO "auth_permission" VALUES(71,18,'delete_rubric','Can delete rubric');
INSERT INTO "auth_permission" VALUES(72,18,'view_rubric','Can view rubric');
INSERT INTO "auth_permission" VALUES(73,19,'add_rubricversion','Can add rubric version');
INSERT INTO "auth_permission" VALUES(74,19,'change_rubricversion','Can change rubric version');
INSERT INTO "auth_permission" VALUES(75,19,'delete_rubricversion','Can delete rubric version');
INSERT INTO "auth_permission" VALUES(76,19,'view_rubricversion','Can view rubric version');
INSERT INTO "auth_permission" VALUES(77,20,'add_turn','Can add turn');
INSERT INTO "auth_permission" VALUES(78,20,'change_turn','Can change turn');
INSERT INTO "auth_permission" VALUES(79,20,'delete_turn','Can delete turn');
INSERT INTO "auth_permission" VALUES(80,20,'view_turn','Can view turn');
INSERT INTO "auth_permission" VALUES(81,21,'add_providerid','Can add provider id');
INSERT INTO "auth_permission" VALUES(82,21,'change_providerid','Can change provider id');
INSERT INTO "auth_permission" VALUES(83,21,'delete_providerid','Can delete provider id');
INSERT INTO "auth_permission" VALUES(84,21,'view_providerid','Can view provider id');
INSERT INTO "auth_permission" VALUES(85,22,'add_run','Can add run');
INSERT INTO "auth_permission" VALUES(86,22,'change_run','Can change run');
INSERT INTO "auth_permission" VALUES(87,22,'delete_run','Can delete run');
INSERT INTO "auth_permission" VALUES(88,22,'view_run','Can view run');
INSERT INTO "auth_permission" VALUES(89,23,'add_batch','Can add batch');
INSERT INTO "auth_permission" VALUES(90,23,'change_batch','Can change batch');
INSERT INTO "auth_permission" VALUES(91,23,'delete_batch','Can delete batch');
INSERT INTO "auth_permission" VALUES(92,23,'view_batch','Can view batch');
INSERT INTO "auth_permission" VALUES(93,24,'add_runtexts','Can add run texts');
INSERT INTO "auth_permission" VALUES(94,24,'change_runtexts','Can change run texts');
INSERT INTO "auth_permission" VALUES(95,24,'delete_runtexts','Can delete run texts');
INSERT INTO "auth_permission" VALUES(96,24,'view_runtexts','Can view run texts');
INSERT INTO "auth_permission" VALUES(97,25,'add_round','Can add round');
INSERT INTO "auth_permission" VALUES(98,25,'change_round','Can change round');
INSERT INTO "auth_permission" VALUES(99,25,'delete_round','Can delete round');
INSERT INTO "auth_permission" VALUES(100,25,'view_round','Can view round');
INSERT INTO "auth_permission" VALUES(101,26,'add_result','Can add result');
INSERT INTO "auth_permission" VALUES(102,26,'change_result','Can change result');
INSERT INTO "auth_permission" VALUES(103,26,'delete_result','Can delete result');
INSERT INTO "auth_permission" VALUES(104,26,'view_result','Can view result');
INSERT INTO "auth_permission" VALUES(105,27,'add_modelcall','Can add model call');
INSERT INTO "auth_permission" VALUES(106,27,'change_modelcall','Can change model call');
INSERT INTO "auth_permission" VALUES(107,27,'delete_modelcall','Can delete model call');
INSERT INTO "auth_permission" VALUES(108,27,'view_modelcall','Can view model call');
INSERT INTO "auth_permission" VALUES(109,28,'add_idempotencykey','Can add idempotency key');
INSERT INTO "auth_permission" VALUES(110,28,'change_idempotencykey','Can change idempotency key');
INSERT INTO "auth_permission" VALUES(111,28,'delete_idempotencykey','Can delete idempotency key');
INSERT INTO "auth_permission" VALUES(112,28,'view_idempotencykey','Can view idempotency key');
INSERT INTO "auth_permission" VALUES(113,29,'add_finding','Can add finding');
INSERT INTO "auth_permission" VALUES(114,29,'change_finding','Can change finding');
INSERT INTO "auth_permission" VALUES(115,29,'delete_finding','Can delete finding');
INSERT INTO "auth_permission" VALUES(116,29,'view_finding','Can view finding');
INSERT INTO "auth_permission" VALUES(117,30,'add_tag','Can add tag');
INSERT INTO "auth_permission" VALUES(118,30,'change_tag','Can change tag');
INSERT INTO "auth_permission" VALUES(119,30,'delete_tag','Can delete tag');
INSERT INTO "auth_permission" VALUES(120,30,'view_tag','Can view tag');
INSERT INTO "auth_permission" VALUES(121,31,'add_dailyspend','Can add daily spend');
INSERT INTO "auth_permission" VALUES(122,31,'change_dailyspend','Can change daily spend');
INSERT INTO "auth_permission" VALUES(123,31,'delete_dailyspend','Can delete daily spend');
INSERT INTO "auth_permission" VALUES(124,31,'view_dailyspend','Can view daily spend');
INSERT INTO "auth_permission" VALUES(125,32,'add_intake','Can add intake');
INSERT INTO "auth_permission" VALUES(126,32,'change_intake','Can change intake');
INSERT INTO "auth_permission" VALUES(127,32,'delete_intake','Can delete intake');
INSERT INTO "auth_permission" VALUES(128,32,'view_intake','Can view intake');
INSERT INTO "auth_permission" VALUES(129,33,'add_file','Can add file');
INSERT INTO "auth_permission" VALUES(130,33,'change_file','Can change file');
INSERT INTO "auth_permission" VALUES(131,33,'delete_file','Can delete file');
INSERT INTO "auth_permission" VALUES(132,33,'view_file','Can view file');
INSERT INTO "auth_permission" VALUES(133,34,'add_filecontent','Can add file content');
INSERT INTO "auth_permission" VALUES(134,34,'change_filecontent','Can change file content');
INSERT INTO "auth_permission" VALUES(135,34,'delete_filecontent','Can delete file content');
INSERT INTO "auth_permission" VALUES(136,34,'view_filecontent','Can view file content');
INSERT INTO "auth_permission" VALUES(137,35,'add_filepage','Can add file page');
INSERT INTO "auth_permission" VALUES(138,35,'change_filepage','Can change file page');
INSERT INTO "auth_permission" VALUES(139,35,'delete_filepage','Can delete file page');
INSERT INTO "auth_permission" VALUES(140,35,'view_filepage','Can view file page');
INSERT INTO "auth_permission" VALUES(141,36,'add_fileuse','Can add file use');
INSERT INTO "auth_permission" VALUES(142,36,'change_fileuse','Can change file use');
INSERT INTO "auth_permission" VALUES(143,36,'delete_fileuse','Can delete file use');
INSERT INTO "auth_permission" VALUES(144,36,'view_fileuse','Can view file use');
INSERT INTO "auth_permission" VALUES(145,37,'add_spend','Can add spend');
INSERT INTO "auth_permission" VALUES(146,37,'change_spend','Can change spend');
INSERT INTO "auth_permission" VALUES(147,37,'delete_spend','Can delete spend');
INSERT INTO "auth_permission" VALUES(148,37,'view_spend','Can view spend');
INSERT INTO "auth_permission" VALUES(149,38,'add_gatewaynote','Can add gateway note');
INSERT INTO "auth_permission" VALUES(150,38,'change_gatewaynote','Can change gateway note');
INSERT INTO "auth_permission" VALUES(151,38,'delete_gatewaynote','Can delete gateway note');
INSERT INTO "auth_permission" VALUES(152,38,'view_gatewaynote','Can view gateway note');
INSERT INTO "auth_permission" VALUES(153,39,'add_waitingcaller','Can add waiting caller');
INSERT INTO "auth_permission" VALUES(154,39,'change_waitingcaller','Can change waiting caller');
INSERT INTO "auth_permission" VALUES(155,39,'delete_waitingcaller','Can delete waiting caller');
INSERT INTO "auth_permission" VALUES(156,39,'view_waitingcaller','Can view waiting caller');
INSERT INTO "auth_permission" VALUES(157,40,'add_totalshare','Can add total share');
INSERT INTO "auth_permission" VALUES(158,40,'change_totalshare','Can change total share');
INSERT INTO "auth_permission" VALUES(159,40,'delete_totalshare','Can delete total share');
INSERT INTO "auth_permission" VALUES(160,40,'view_totalshare','Can view total share');
INSERT INTO "auth_permission" VALUES(161,41,'add_searchentry','Can add search entry');
INSERT INTO "auth_permission" VALUES(162,41,'change_searchentry','Can change search entry');
INSERT INTO "auth_permission" VALUES(163,41,'delete_searchentry','Can delete search entry');
INSERT INTO "auth_permission" VALUES(164,41,'view_searchentry','Can view search entry');
INSERT INTO "auth_permission" VALUES(165,42,'add_decision','Can add decision');
INSERT INTO "auth_permission" VALUES(166,42,'change_decision','Can change decision');
INSERT INTO "auth_permission" VALUES(167,42,'delete_decision','Can delete decision');
INSERT INTO "auth_permission" VALUES(168,42,'view_decision','Can view decision');
INSERT INTO "auth_permission" VALUES(169,43,'add_escalation','Can add escalation');
INSERT INTO "auth_permission" VALUES(170,43,'change_escalation','Can change escalation');
INSERT INTO "auth_permission" VALUES(171,43,'delete_escalation','Can delete escalation');
INSERT INTO "auth_permission" VALUES(172,43,'view_escalation','Can view escalation');
INSERT INTO "auth_permission" VALUES(173,44,'add_label','Can add label');
INSERT INTO "auth_permission" VALUES(174,44,'change_label','Can change label');
INSERT INTO "auth_permission" VALUES(175,44,'delete_label','Can delete label');
INSERT INTO "auth_permission" VALUES(176,44,'view_label','Can view label');
INSERT INTO "auth_permission" VALUES(177,45,'add_savededit','Can add saved edit');
INSERT INTO "auth_permission" VALUES(178,45,'change_savededit','Can change saved edit');
INSERT INTO "auth_permission" VALUES(179,45,'delete_savededit','Can delete saved edit');
INSERT INTO "auth_permission" VALUES(180,45,'view_savededit','Can view saved edit');
INSERT INTO "auth_permission" VALUES(181,46,'add_skip','Can add skip');
INSERT INTO "auth_permission" VALUES(182,46,'change_skip','Can change skip');
INSERT INTO "auth_permission" VALUES(183,46,'delete_skip','Can delete skip');
INSERT INTO "auth_permission" VALUES(184,46,'view_skip','Can view skip');
INSERT INTO "auth_permission" VALUES(185,47,'add_verdicts','Can add verdicts');
INSERT INTO "auth_permission" VALUES(186,47,'change_verdicts','Can change verdicts');
INSERT INTO "auth_permission" VALUES(187,47,'delete_verdicts','Can delete verdicts');
INSERT INTO "auth_permission" VALUES(188,47,'view_verdicts','Can view verdicts');
INSERT INTO "auth_permission" VALUES(189,48,'add_exclusion','Can add exclusion');
INSERT INTO "auth_permission" VALUES(190,48,'change_exclusion','Can change exclusion');
INSERT INTO "auth_permission" VALUES(191,48,'delete_exclusion','Can delete exclusion');
INSERT INTO "auth_permission" VALUES(192,48,'view_exclusion','Can view exclusion');
INSERT INTO "auth_permission" VALUES(193,49,'add_bulk','Can add bulk');
INSERT INTO "auth_permission" VALUES(194,49,'change_bulk','Can change bulk');
INSERT INTO "auth_permission" VALUES(195,49,'delete_bulk','Can delete bulk');
INSERT INTO "auth_permission" VALUES(196,49,'view_bulk','Can view bulk');
INSERT INTO "auth_permission" VALUES(197,50,'add_cause','Can add cause');
INSERT INTO "auth_permission" VALUES(198,50,'change_cause','Can change cause');
INSERT INTO "auth_permission" VALUES(199,50,'delete_cause','Can delete cause');
INSERT INTO "auth_permission" VALUES(200,50,'view_cause','Can view cause');
INSERT INTO "auth_permission" VALUES(201,51,'add_comment','Can add comment');
INSERT INTO "auth_permission" VALUES(202,51,'change_comment','Can change comment');
INSERT INTO "auth_permission" VALUES(203,51,'delete_comment','Can delete comment');
INSERT INTO "auth_permission" VALUES(204,51,'view_comment','Can view comment');
INSERT INTO "auth_permission" VALUES(205,52,'add_disagreement','Can add disagreement');
INSERT INTO "auth_permission" VALUES(206,52,'change_disagreement','Can change disagreement');
INSERT INTO "auth_permission" VALUES(207,52,'delete_disagreement','Can delete disagreement');
INSERT INTO "auth_permission" VALUES(208,52,'view_disagreement','Can view disagreement');
INSERT INTO "auth_permission" VALUES(209,53,'add_mention','Can add mention');
INSERT INTO "auth_permission" VALUES(210,53,'change_mention','Can change mention');
INSERT INTO "auth_permission" VALUES(211,53,'delete_mention','Can delete mention');
INSERT INTO "auth_permission" VALUES(212,53,'view_mention','Can view mention');
INSERT INTO "auth_permission" VALUES(213,54,'add_pipeline','Can add pipeline');
INSERT INTO "auth_permission" VALUES(214,54,'change_pipeline','Can change pipeline');
INSERT INTO "auth_permission" VALUES(215,54,'delete_pipeline','Can delete pipeline');
INSERT INTO "auth_permission" VALUES(216,54,'view_pipeline','Can view pipeline');
INSERT INTO "auth_permission" VALUES(217,55,'add_comparison','Can add comparison');
INSERT INTO "auth_permission" VALUES(218,55,'change_comparison','Can change comparison');
INSERT INTO "auth_permission" VALUES(219,55,'delete_comparison','Can delete comparison');
INSERT INTO "auth_permission" VALUES(220,55,'view_comparison','Can view comparison');
INSERT INTO "auth_permission" VALUES(221,56,'add_pipelineversion','Can add pipeline version');
INSERT INTO "auth_permission" VALUES(222,56,'change_pipelineversion','Can change pipeline version');
INSERT INTO "auth_permission" VALUES(223,56,'delete_pipelineversion','Can delete pipeline version');
INSERT INTO "auth_permission" VALUES(224,56,'view_pipelineversion','Can view pipeline version');
INSERT INTO "auth_permission" VALUES(225,57,'add_pipelinerun','Can add pipeline run');
INSERT INTO "auth_permission" VALUES(226,57,'change_pipelinerun','Can change pipeline run');
INSERT INTO "auth_permission" VALUES(227,57,'delete_pipelinerun','Can delete pipeline run');
INSERT INTO "auth_permission" VALUES(228,57,'view_pipelinerun','Can view pipeline run');
INSERT INTO "auth_permission" VALUES(229,58,'add_steprun','Can add step run');
INSERT INTO "auth_permission" VALUES(230,58,'change_steprun','Can change step run');
INSERT INTO "auth_permission" VALUES(231,58,'delete_steprun','Can delete step run');
INSERT INTO "auth_permission" VALUES(232,58,'view_steprun','Can view step run');
INSERT INTO "auth_permission" VALUES(233,59,'add_webhook','Can add webhook');
INSERT INTO "auth_permission" VALUES(234,59,'change_webhook','Can change webhook');
INSERT INTO "auth_permission" VALUES(235,59,'delete_webhook','Can delete webhook');
INSERT INTO "auth_permission" VALUES(236,59,'view_webhook','Can view webhook');
INSERT INTO "auth_permission" VALUES(237,60,'add_delivery','Can add delivery');
INSERT INTO "auth_permission" VALUES(238,60,'change_delivery','Can change delivery');
INSERT INTO "auth_permission" VALUES(239,60,'delete_delivery','Can delete delivery');
INSERT INTO "auth_permission" VALUES(240,60,'view_delivery','Can view delivery');
INSERT INTO "auth_permission" VALUES(241,61,'add_attempt','Can add attempt');
INSERT INTO "auth_permission" VALUES(242,61,'change_attempt','Can change attempt');
INSERT INTO "auth_permission" VALUES(243,61,'delete_attempt','Can delete attempt');
INSERT INTO "auth_permission" VALUES(244,61,'view_attempt','Can view attempt');
INSERT INTO "auth_permission" VALUES(245,62,'add_watch','Can add watch');
INSERT INTO "auth_permission" VALUES(246,62,'change_watch','Can change watch');
INSERT INTO "auth_permission" VALUES(247,62,'delete_watch','Can delete watch');
INSERT INTO "auth_permission" VALUES(248,62,'view_watch','Can view watch');
INSERT INTO "auth_permission" VALUES(249,63,'add_alert','Can add alert');
INSERT INTO "auth_permission" VALUES(250,63,'change_alert','Can change alert');
INSERT INTO "auth_permission" VALUES(251,63,'delete_alert','Can delete alert');
INSERT INTO "auth_permission" VALUES(252,63,'view_alert','Can view alert');
INSERT INTO "auth_permission" VALUES(253,64,'add_entry','Can add entry');
INSERT INTO "auth_permission" VALUES(254,64,'change_entry','Can change entry');
INSERT INTO "auth_permission" VALUES(255,64,'delete_entry','Can delete entry');
INSERT INTO "auth_permission" VALUES(256,64,'view_entry','Can view entry');
INSERT INTO "auth_permission" VALUES(257,65,'add_rollup','Can add rollup');
INSERT INTO "auth_permission" VALUES(258,65,'change_rollup','Can change rollup');
INSERT INTO "auth_permission" VALUES(259,65,'delete_rollup','Can delete rollup');
INSERT INTO "auth_permission" VALUES(260,65,'view_rollup','Can view rollup');
INSERT INTO "auth_permission" VALUES(261,66,'add_case','Can add case');
INSERT INTO "auth_permission" VALUES(262,66,'change_case','Can change case');
INSERT INTO "auth_permission" VALUES(263,66,'delete_case','Can delete case');
INSERT INTO "auth_permission" VALUES(264,66,'view_case','Can view case');
INSERT INTO "auth_permission" VALUES(265,67,'add_trial','Can add trial');
INSERT INTO "auth_permission" VALUES(266,67,'change_trial','Can change trial');
INSERT INTO "auth_permission" VALUES(267,67,'delete_trial','Can delete trial');
INSERT INTO "auth_permission" VALUES(268,67,'view_trial','Can view trial');
INSERT INTO "auth_permission" VALUES(269,68,'add_change','Can add change');
INSERT INTO "auth_permission" VALUES(270,68,'change_change','Can change change');
INSERT INTO "auth_permission" VALUES(271,68,'delete_change','Can delete change');
INSERT INTO "auth_permission" VALUES(272,68,'view_change','Can view change');
INSERT INTO "auth_permission" VALUES(273,69,'add_answer','Can add answer');
INSERT INTO "auth_permission" VALUES(274,69,'change_answer','Can change answer');
INSERT INTO "auth_permission" VALUES(275,69,'delete_answer','Can delete answer');
INSERT INTO "auth_permission" VALUES(276,69,'view_answer','Can view answer');
INSERT INTO "auth_permission" VALUES(277,70,'add_rubricdraft','Can add rubric draft');
INSERT INTO "auth_permission" VALUES(278,70,'change_rubricdraft','Can change rubric draft');
INSERT INTO "auth_permission" VALUES(279,70,'delete_rubricdraft','Can delete rubric draft');
INSERT INTO "auth_permission" VALUES(280,70,'view_rubricdraft','Can view rubric draft');
INSERT INTO "auth_permission" VALUES(281,71,'add_logs','Can add logs');
INSERT INTO "auth_permission" VALUES(282,71,'change_logs','Can change logs');
INSERT INTO "auth_permission" VALUES(283,71,'delete_logs','Can delete logs');
INSERT INTO "auth_permission" VALUES(284,71,'view_logs','Can view logs');
CREATE TABLE "axes_accessattempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "get_data" text NOT NULL, "post_data" text NOT NULL, "failures_since_start" integer unsigned NOT NULL CHECK ("failures_since_start" >= 0));
CREATE TABLE "axes_accessattemptexpiration" ("access_attempt_id" integer NOT NULL PRIMARY KEY REFERENCES "axes_accessattempt" ("id") DEFERRABLE INITIALLY DEFERRED, "expires_at" datetime NOT NULL);
CREATE TABLE "axes_accessfailurelog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "locked_out" bool NOT NULL);
CREATE TABLE "axes_accesslog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "logout_time" datetime NULL, "session_hash" varchar(64) NOT NULL);
CREATE TABLE "conversations_providerid" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL, "reference" varchar(200) NULL, "created_at" datetime NOT NULL, "stand_in" text NULL, "is_erased" bool NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "team_id" varchar(64) NOT NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED, "turn_id" varchar(64) NULL REFERENCES "conversations_turn" ("digest") DEFERRABLE INITIALLY DEFERRED, "conversation" varchar(200) NULL, "opening_id" varchar(64) NULL REFERENCES "conversations_turn" ("digest") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_id_per_team" UNIQUE ("digest", "team_id"));
INSERT INTO "conversations_providerid" VALUES(1,'1c5b9b8b97ee7aae7878934bdfcd20368d6959982f85c4f188dee87280a5d6a5',NULL,'2026-12-31 16:13:32.253651',NULL,0,6,'hr',NULL,'auto-50139cd4d9084eceaeecc66f7ba64866',NULL);
INSERT INTO "conversations_providerid" VALUES(2,'8c1ab66082de1e849c0c4bca736e93896b726d16c25b7bbfcb2d0a160df71ee5',NULL,'2026-12-31 16:13:32.253715',NULL,0,6,'hr','00c5cc48d1c43876314b7fbe6b9693a3cf7d5c379ef3087f64dc34926a57312c','auto-50139cd4d9084eceaeecc66f7ba64866',NULL);
INSERT INTO "conversations_providerid" VALUES(3,'1132e4ef41863d466cbf71a08bd1ab25ddbfe93929489029619ae4edd4d63c54',NULL,'2026-12-31 16:13:32.253804',NULL,0,6,'hr','00c5cc48d1c43876314b7fbe6b9693a3cf7d5c379ef3087f64dc34926a57312c','auto-50139cd4d9084eceaeecc66f7ba64866',NULL);
CREATE TABLE "conversations_turn" ("digest" varchar(64) NOT NULL PRIMARY KEY, "message" text NOT NULL, "previous_id" varchar(64) NULL REFERENCES "conversations_turn" ("digest") DEFERRABLE INITIALLY DEFERRED, "team_id" varchar(64) NOT NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "conversations_turn" VALUES('918b24b4fa14cd36cc7d35053b0c4718a8cfa353e560dde5a578b365df73b77b','{"role":"system","parts":[{"kind":"text","text":"Express shipping costs $12."}]}',NULL,'default');
INSERT INTO "conversations_turn" VALUES('c9f6799513e6b86110fd8101e9837a75e6522416a0e04d6c24d45dbf03004fcf','{"role":"user","parts":[{"kind":"text","text":"My candle is damaged"}]}',NULL,'default');
INSERT INTO "conversations_turn" VALUES('8823bcd97c2a63c7ad44b5e86d28995a586408f0e4a584b8d1b1ad505b5a8689','{"role":"assistant","parts":[{"kind":"call","name":"look_up","arguments":"{}","place":[],"takes_json":true,"id":"call0"}]}','c9f6799513e6b86110fd8101e9837a75e6522416a0e04d6c24d45dbf03004fcf','default');
INSERT INTO "conversations_turn" VALUES('55abeb9d1a854e5b5bbd36b35882ba7a0574f41591c8bf1b19150afae5e2adbc','{"role":"user","parts":[{"kind":"result","value":{"order":"A-5521","total":250},"call_id":"call0","failed":false}]}','8823bcd97c2a63c7ad44b5e86d28995a586408f0e4a584b8d1b1ad505b5a8689','default');
INSERT INTO "conversations_turn" VALUES('056b8428d99c5846483e459969556424842ec760713e64a6a30160b853155bcc','{"role":"assistant","parts":[{"kind":"call","name":"refund","arguments":"{\n  \"order\": \"A-5521\",\n  \"amount\": 40,\n  \"reason\": \"damaged\"\n}","place":[],"takes_json":true,"id":"call0"}]}','55abeb9d1a854e5b5bbd36b35882ba7a0574f41591c8bf1b19150afae5e2adbc','default');
INSERT INTO "conversations_turn" VALUES('948b152b651e1521bab92adf572b561b3ed50a62c532b1a42834e862b2988042','{"role":"user","parts":[{"kind":"result","value":"ok","call_id":"call0","failed":false}]}','056b8428d99c5846483e459969556424842ec760713e64a6a30160b853155bcc','default');
INSERT INTO "conversations_turn" VALUES('6c6e4831390f708cc85a22d4d301bd6e286a64f1782d1df9f4d9c47b696470e6','{"role":"assistant","parts":[{"kind":"text","text":"Express is $12."}]}','948b152b651e1521bab92adf572b561b3ed50a62c532b1a42834e862b2988042','default');
INSERT INTO "conversations_turn" VALUES('18b2eb8febbb1f328a12046f33b1e24a87a44f20bca930141d4c0992e0f0268a','{"role":"user","parts":[{"kind":"text","text":"And the other one"}]}','6c6e4831390f708cc85a22d4d301bd6e286a64f1782d1df9f4d9c47b696470e6','default');
INSERT INTO "conversations_turn" VALUES('f3b3a2a985890fdcc3a4ccff029422a30ce612cf1e91dd38ce5e4fdc83fe944c','{"role":"system","parts":[{"kind":"text","text":"Express shipping costs $12."}]}',NULL,'hr');
INSERT INTO "conversations_turn" VALUES('3cd6c38702029c41ba0bd67f24a0958fe50b9d63caed20072d24992cd26a5615','{"role":"user","parts":[{"kind":"text","text":"How much is express?"}]}',NULL,'hr');
INSERT INTO "conversations_turn" VALUES('00c5cc48d1c43876314b7fbe6b9693a3cf7d5c379ef3087f64dc34926a57312c','{"role":"assistant","parts":[{"kind":"text","text":"Express is $5."}]}','3cd6c38702029c41ba0bd67f24a0958fe50b9d63caed20072d24992cd26a5615','hr');
CREATE TABLE "core_auditevent" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "action" varchar(40) NOT NULL, "run_id" bigint NULL, "decision_id" bigint NULL, "subject" varchar(250) NOT NULL, "actor_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric" varchar(64) NOT NULL, "team_id" varchar(64) NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED, "by_command" bool NULL);
INSERT INTO "core_auditevent" VALUES(1,'2026-12-31 16:12:27.249092','team.added',NULL,NULL,'hr',NULL,'','hr',1);
INSERT INTO "core_auditevent" VALUES(2,'2026-12-31 16:12:30.836116','rubric.published',NULL,NULL,'invoice v1',NULL,'invoice',NULL,1);
INSERT INTO "core_auditevent" VALUES(3,'2026-12-31 16:12:35.019310','rubric.published',NULL,NULL,'audited v1',NULL,'audited',NULL,1);
INSERT INTO "core_auditevent" VALUES(4,'2026-12-31 16:12:38.521302','rubric.published',NULL,NULL,'moved v1',NULL,'moved',NULL,1);
INSERT INTO "core_auditevent" VALUES(5,'2026-12-31 16:12:41.931864','rubric.published',NULL,NULL,'refund-approval v1',NULL,'refund-approval',NULL,1);
INSERT INTO "core_auditevent" VALUES(6,'2026-12-31 16:12:45.113556','rubric.published',NULL,NULL,'agent v1',NULL,'agent',NULL,1);
INSERT INTO "core_auditevent" VALUES(7,'2026-12-31 16:12:48.602578','rubric.published',NULL,NULL,'watched v1',NULL,'watched',NULL,1);
INSERT INTO "core_auditevent" VALUES(8,'2026-12-31 16:12:51.989556','pipeline.saved',NULL,NULL,'job v1',NULL,'','default',1);
INSERT INTO "core_auditevent" VALUES(9,'2026-12-31 16:12:52.000408','pipeline.published',NULL,NULL,'job v1',NULL,'','default',1);
INSERT INTO "core_auditevent" VALUES(10,'2026-12-31 16:12:55.723533','user.added',NULL,NULL,'root (admin)',NULL,'',NULL,1);
INSERT INTO "core_auditevent" VALUES(11,'2026-12-31 16:12:59.676493','token.added',NULL,NULL,'rl_RdYlls… for root',NULL,'',NULL,1);
INSERT INTO "core_auditevent" VALUES(12,'2026-12-31 16:13:03.321140','user.added',NULL,NULL,'operator (operator)',NULL,'','default',1);
INSERT INTO "core_auditevent" VALUES(13,'2026-12-31 16:13:06.197618','token.added',NULL,NULL,'rl__BcrJx… for operator',NULL,'','default',1);
INSERT INTO "core_auditevent" VALUES(14,'2026-12-31 16:13:09.986944','user.added',NULL,NULL,'hr-admin (admin in hr)',NULL,'','hr',1);
INSERT INTO "core_auditevent" VALUES(15,'2026-12-31 16:13:11.555738','token.added',NULL,NULL,'rl_OeMXUt… for hr-admin',NULL,'','hr',1);
INSERT INTO "core_auditevent" VALUES(16,'2026-12-31 16:13:14.699278','run.submitted',1,NULL,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(17,'2026-12-31 16:13:17.083689','run.submitted',2,NULL,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(18,'2026-12-31 16:13:17.294196','item.send_back',2,1,'',2,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(19,'2026-12-31 16:13:18.988707','run.submitted',3,NULL,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(20,'2026-12-31 16:13:19.131996','item.edit',3,2,'',2,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(21,'2026-12-31 16:13:20.708306','run.submitted',4,NULL,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(22,'2026-12-31 16:13:22.341121','comment.added',4,NULL,'',2,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(23,'2026-12-31 16:13:22.390117','run.submitted',5,NULL,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(24,'2026-12-31 16:13:24.030710','bulk.started',NULL,NULL,'reject: 1',2,'','default',0);
INSERT INTO "core_auditevent" VALUES(25,'2026-12-31 16:13:24.054614','item.reject',5,3,'',2,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(26,'2026-12-31 16:13:24.095305','run.submitted',6,NULL,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(27,'2026-12-31 16:13:24.302219','item.audited',6,4,'',2,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(28,'2026-12-31 16:13:25.963339','item.audited',6,5,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(29,'2026-12-31 16:13:27.557379','pipeline.started',NULL,NULL,'1c57ae5b-5baa-40e3-b355-03c3185d9307',1,'','default',0);
INSERT INTO "core_auditevent" VALUES(30,'2026-12-31 16:13:27.594079','run.submitted',7,NULL,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(31,'2026-12-31 16:13:27.624520','run.submitted',8,NULL,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(32,'2026-12-31 16:13:27.784206','item.edit',7,6,'',2,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(33,'2026-12-31 16:13:30.818998','rubric.moved',NULL,NULL,'moved: from default to hr',NULL,'moved','default',1);
INSERT INTO "core_auditevent" VALUES(34,'2026-12-31 16:13:30.820432','pipeline.moved',NULL,NULL,'job: from default to hr',NULL,'','default',1);
INSERT INTO "core_auditevent" VALUES(35,'2026-12-31 16:13:31.716581','run.submitted',9,NULL,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(36,'2026-12-31 16:13:31.791074','gateway.handed_over',9,NULL,'',NULL,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(37,'2026-12-31 16:13:31.847978','run.submitted',10,NULL,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(38,'2026-12-31 16:13:31.912675','run.submitted',11,NULL,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(39,'2026-12-31 16:13:32.259403','run.submitted',12,NULL,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(40,'2026-12-31 16:13:38.667041','corrections.exported',NULL,NULL,'invoice',1,'invoice',NULL,0);
INSERT INTO "core_auditevent" VALUES(41,'2026-12-31 16:13:38.685400','run.seen',4,NULL,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(42,'2026-12-31 16:13:38.769798','run.seen',1,NULL,'',2,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(43,'2026-12-31 16:13:38.806525','run.seen',7,NULL,'',3,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(44,'2026-12-31 16:13:42.292715','run.submitted',13,NULL,'',1,'',NULL,0);
INSERT INTO "core_auditevent" VALUES(45,'2026-12-31 16:13:47.898570','corrections.exported',NULL,NULL,'invoice',NULL,'invoice',NULL,1);
CREATE TABLE "core_event" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL, "type" varchar(20) NOT NULL, "at" datetime NOT NULL, "state" text NOT NULL, "addressed" bool NOT NULL, "pipeline_run_id" bigint NULL, "run_id" bigint NULL);
INSERT INTO "core_event" VALUES(1,'7df026f633ad44cfa698c7fcb9ba86b2','run.passed','2026-12-31 16:13:17.050660','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 1}',1,NULL,1);
INSERT INTO "core_event" VALUES(2,'b043536035084d7ea0fa4cb65c2f2142','run.escalated','2026-12-31 16:13:17.188101','{"attempt": 1, "stop_reason": "max_rounds", "stuck_at": "checks", "best_round": 1}',1,NULL,2);
INSERT INTO "core_event" VALUES(3,'9d37b2f998fb42d586b62d91c093bd6f','run.passed','2026-12-31 16:13:17.430074','{"attempt": 2, "stop_reason": "passed", "stuck_at": "", "best_round": 2}',1,NULL,2);
INSERT INTO "core_event" VALUES(4,'f551c2e51c024d3dbc677d670ddb5e16','run.escalated','2026-12-31 16:13:19.010450','{"attempt": 1, "stop_reason": "max_rounds", "stuck_at": "checks", "best_round": 1}',1,NULL,3);
INSERT INTO "core_event" VALUES(5,'9ca7818904014aaa970e5ed9693c2d18','run.approved','2026-12-31 16:13:19.139999','{"attempt": 1, "stop_reason": "max_rounds", "stuck_at": "checks", "best_round": 1}',1,NULL,3);
INSERT INTO "core_event" VALUES(6,'ba7f0be22c1b443684152f62fc89e7ba','run.escalated','2026-12-31 16:13:20.746896','{"attempt": 1, "stop_reason": "max_rounds", "stuck_at": "checks", "best_round": 1}',1,NULL,4);
INSERT INTO "core_event" VALUES(7,'8e2be7dd6a074b6f912f20320ded0d0e','run.escalated','2026-12-31 16:13:22.467053','{"attempt": 1, "stop_reason": "max_rounds", "stuck_at": "checks", "best_round": 1}',1,NULL,5);
INSERT INTO "core_event" VALUES(8,'ccf61e070756425a81e61fc6904ab153','run.rejected','2026-12-31 16:13:24.063212','{"attempt": 1, "stop_reason": "max_rounds", "stuck_at": "checks", "best_round": 1}',1,NULL,5);
INSERT INTO "core_event" VALUES(9,'05869703f0e64c51ac44f1f499c01073','run.passed','2026-12-31 16:13:24.210016','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 1}',1,NULL,6);
INSERT INTO "core_event" VALUES(10,'7bd3dcfac1a24b63bfc981798b6640c3','run.escalated','2026-12-31 16:13:27.698210','{"attempt": 1, "stop_reason": "max_rounds", "stuck_at": "checks", "best_round": 1}',1,NULL,7);
INSERT INTO "core_event" VALUES(11,'c99a105d336f46529468fe53d5826799','run.passed','2026-12-31 16:13:27.714486','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 1}',1,NULL,8);
INSERT INTO "core_event" VALUES(12,'d5b3ee8cebf94f06bf23a2721c5b604f','pipeline.done','2026-12-31 16:13:27.893368','{}',1,1,NULL);
INSERT INTO "core_event" VALUES(13,'fb59eb56d3a64dcd9fdfa98fdcc64e7a','run.passed','2026-12-31 16:13:31.790732','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 1}',1,NULL,9);
INSERT INTO "core_event" VALUES(14,'d54bda1a9012443bbd038ce8ea401301','run.passed','2026-12-31 16:13:31.849212','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 1}',1,NULL,10);
INSERT INTO "core_event" VALUES(15,'6d7241f55a4c4584b4f0902ec9ef773f','run.escalated','2026-12-31 16:13:31.925540','{"attempt": 1, "stop_reason": "passed", "stuck_at": "", "best_round": 1}',1,NULL,11);
CREATE TABLE "core_mark" ("at" datetime NOT NULL, "number" bigint NOT NULL, "name" varchar(100) NOT NULL PRIMARY KEY);
INSERT INTO "core_mark" VALUES('2026-12-31 16:13:18.220396',0,'tally');
INSERT INTO "core_mark" VALUES('2026-12-31 16:13:24.194461',0,'spend');
CREATE TABLE "core_modelprice" ("model" varchar(200) NOT NULL PRIMARY KEY, "input" decimal NOT NULL, "output" decimal NOT NULL, "cache_read" decimal NULL, "cache_write" decimal NULL);
CREATE TABLE "core_sentform" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(64) NOT NULL, "content" varchar(64) NOT NULL, "led_to" text NOT NULL, "at" datetime NOT NULL, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "a_form_acts_once" UNIQUE ("user_id", "key"));
CREATE TABLE "core_team" ("slug" varchar(64) NOT NULL PRIMARY KEY, "daily_limit_usd" decimal NULL);
INSERT INTO "core_team" VALUES('default',NULL);
INSERT INTO "core_team" VALUES('hr',NULL);
CREATE TABLE "core_token" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL UNIQUE, "hint" varchar(12) NOT NULL, "created_at" datetime NOT NULL, "revoked_at" datetime NULL, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "name" varchar(100) NOT NULL, "expires_at" datetime NULL, "rubrics" text NULL, "teams" text NULL);
INSERT INTO "core_token" VALUES(1,'75cd50bfc9072d58cdb19ea43088bb5238801e356f07e66a020340bd8b1ba2cd','rl_RdYlls','2026-12-31 16:12:59.665094',NULL,1,'',NULL,NULL,NULL);
INSERT INTO "core_token" VALUES(2,'550f19b837d2c29c56de3d914dcc000d9bb1b77da9478fca7a050188a838a3e5','rl__BcrJx','2026-12-31 16:13:06.194480',NULL,2,'',NULL,NULL,NULL);
INSERT INTO "core_token" VALUES(3,'2bc5ef9f8b546d7845947c5ad4fd3c46002c45d962183d539957f9cf895ea592','rl_OeMXUt','2026-12-31 16:13:11.554032',NULL,3,'',NULL,NULL,NULL);
CREATE TABLE "core_user" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "password" varchar(128) NOT NULL, "last_login" datetime NULL, "is_superuser" bool NOT NULL, "username" varchar(150) NOT NULL UNIQUE, "first_name" varchar(150) NOT NULL, "last_name" varchar(150) NOT NULL, "email" varchar(254) NOT NULL, "is_staff" bool NOT NULL, "is_active" bool NOT NULL, "date_joined" datetime NOT NULL, "role" varchar(10) NOT NULL, "session_epoch" integer unsigned NOT NULL CHECK ("session_epoch" >= 0), "identity" varchar(64) NULL UNIQUE, "is_owner" bool NOT NULL);
INSERT INTO "core_user" VALUES(1,'pbkdf2_sha256$1000000$oyGaPW8bIPW9lcwdvLDhWI$NfyjDmBrgj/SsGrIyZAYPRGZW7uAJVxMPokjBAammA4=',NULL,0,'root','','','',0,1,'2026-12-31 16:12:55.196051','admin',0,NULL,1);
INSERT INTO "core_user" VALUES(2,'pbkdf2_sha256$1000000$RD892s3xb4yIKzbEX7gbXk$UxhloOGDA6GDPtFaDndz+G/XpwogWAbUW6llroUl6v0=',NULL,0,'operator','','','',0,1,'2026-12-31 16:13:02.711671','operator',0,NULL,0);
INSERT INTO "core_user" VALUES(3,'pbkdf2_sha256$1000000$GryuJWO8MKQQy13LIXGL2R$utqOjYvUPHCBWE2WkX8kQLKkub3NPIlRpwai4gvf8Dc=',NULL,0,'hr-admin','','','',0,1,'2026-12-31 16:13:09.502232','admin',0,NULL,0);
CREATE TABLE "core_user_groups" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "core_user_teams" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "team_id" varchar(64) NOT NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "core_user_teams" VALUES(1,2,'default');
INSERT INTO "core_user_teams" VALUES(2,3,'hr');
CREATE TABLE "core_user_user_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "core_workerseen" ("name" varchar(200) NOT NULL PRIMARY KEY, "at" datetime NOT NULL, "busy" integer unsigned NOT NULL CHECK ("busy" >= 0), "threads" integer unsigned NOT NULL CHECK ("threads" >= 0), "without_broker" bool NOT NULL);
CREATE TABLE "delivery_attempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "seconds" real NOT NULL, "succeeded" bool NOT NULL, "outcome" varchar(300) NOT NULL, "delivery_id" bigint NOT NULL REFERENCES "delivery_delivery" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "delivery_delivery" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL, "channel" varchar(10) NOT NULL, "notice" text NULL, "state" varchar(10) NOT NULL, "tries" integer unsigned NOT NULL CHECK ("tries" >= 0), "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "not_before" datetime NOT NULL, "created_at" datetime NOT NULL, "event_id" bigint NULL REFERENCES "core_event" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "webhook_id" bigint NULL REFERENCES "delivery_webhook" ("id") DEFERRABLE INITIALLY DEFERRED, "team_id" varchar(64) NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED, "recipient" integer unsigned NULL CHECK ("recipient" >= 0));
CREATE TABLE "delivery_webhook" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "url" varchar(2000) NOT NULL, "secret" varchar(100) NOT NULL, "created_at" datetime NOT NULL, "removed_at" datetime NULL, "gone_at" datetime NULL, "old_secret" varchar(100) NOT NULL, "old_secret_until" datetime NULL, "resting_until" datetime NULL, "team_id" varchar(64) NOT NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED, "events" text NOT NULL);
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
INSERT INTO "django_content_type" VALUES(16,'core','sentform');
INSERT INTO "django_content_type" VALUES(17,'core','team');
INSERT INTO "django_content_type" VALUES(18,'rubrics','rubric');
INSERT INTO "django_content_type" VALUES(19,'rubrics','rubricversion');
INSERT INTO "django_content_type" VALUES(20,'conversations','turn');
INSERT INTO "django_content_type" VALUES(21,'conversations','providerid');
INSERT INTO "django_content_type" VALUES(22,'runs','run');
INSERT INTO "django_content_type" VALUES(23,'runs','batch');
INSERT INTO "django_content_type" VALUES(24,'runs','runtexts');
INSERT INTO "django_content_type" VALUES(25,'runs','round');
INSERT INTO "django_content_type" VALUES(26,'runs','result');
INSERT INTO "django_content_type" VALUES(27,'runs','modelcall');
INSERT INTO "django_content_type" VALUES(28,'runs','idempotencykey');
INSERT INTO "django_content_type" VALUES(29,'runs','finding');
INSERT INTO "django_content_type" VALUES(30,'runs','tag');
INSERT INTO "django_content_type" VALUES(31,'runs','dailyspend');
INSERT INTO "django_content_type" VALUES(32,'runs','intake');
INSERT INTO "django_content_type" VALUES(33,'runs','file');
INSERT INTO "django_content_type" VALUES(34,'runs','filecontent');
INSERT INTO "django_content_type" VALUES(35,'runs','filepage');
INSERT INTO "django_content_type" VALUES(36,'runs','fileuse');
INSERT INTO "django_content_type" VALUES(37,'runs','spend');
INSERT INTO "django_content_type" VALUES(38,'runs','gatewaynote');
INSERT INTO "django_content_type" VALUES(39,'runs','waitingcaller');
INSERT INTO "django_content_type" VALUES(40,'runs','totalshare');
INSERT INTO "django_content_type" VALUES(41,'runs','searchentry');
INSERT INTO "django_content_type" VALUES(42,'escalations','decision');
INSERT INTO "django_content_type" VALUES(43,'escalations','escalation');
INSERT INTO "django_content_type" VALUES(44,'escalations','label');
INSERT INTO "django_content_type" VALUES(45,'escalations','savededit');
INSERT INTO "django_content_type" VALUES(46,'escalations','skip');
INSERT INTO "django_content_type" VALUES(47,'escalations','verdicts');
INSERT INTO "django_content_type" VALUES(48,'escalations','exclusion');
INSERT INTO "django_content_type" VALUES(49,'escalations','bulk');
INSERT INTO "django_content_type" VALUES(50,'escalations','cause');
INSERT INTO "django_content_type" VALUES(51,'escalations','comment');
INSERT INTO "django_content_type" VALUES(52,'escalations','disagreement');
INSERT INTO "django_content_type" VALUES(53,'escalations','mention');
INSERT INTO "django_content_type" VALUES(54,'pipelines','pipeline');
INSERT INTO "django_content_type" VALUES(55,'pipelines','comparison');
INSERT INTO "django_content_type" VALUES(56,'pipelines','pipelineversion');
INSERT INTO "django_content_type" VALUES(57,'pipelines','pipelinerun');
INSERT INTO "django_content_type" VALUES(58,'pipelines','steprun');
INSERT INTO "django_content_type" VALUES(59,'delivery','webhook');
INSERT INTO "django_content_type" VALUES(60,'delivery','delivery');
INSERT INTO "django_content_type" VALUES(61,'delivery','attempt');
INSERT INTO "django_content_type" VALUES(62,'trends','watch');
INSERT INTO "django_content_type" VALUES(63,'trends','alert');
INSERT INTO "django_content_type" VALUES(64,'trends','entry');
INSERT INTO "django_content_type" VALUES(65,'trends','rollup');
INSERT INTO "django_content_type" VALUES(66,'studio','case');
INSERT INTO "django_content_type" VALUES(67,'studio','trial');
INSERT INTO "django_content_type" VALUES(68,'studio','change');
INSERT INTO "django_content_type" VALUES(69,'studio','answer');
INSERT INTO "django_content_type" VALUES(70,'studio','rubricdraft');
INSERT INTO "django_content_type" VALUES(71,'studio','logs');
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'contenttypes','0001_initial','2026-12-31 16:12:05.070902');
INSERT INTO "django_migrations" VALUES(2,'contenttypes','0002_remove_content_type_name','2026-12-31 16:12:05.083248');
INSERT INTO "django_migrations" VALUES(3,'auth','0001_initial','2026-12-31 16:12:05.103447');
INSERT INTO "django_migrations" VALUES(4,'auth','0002_alter_permission_name_max_length','2026-12-31 16:12:05.116344');
INSERT INTO "django_migrations" VALUES(5,'auth','0003_alter_user_email_max_length','2026-12-31 16:12:05.123209');
INSERT INTO "django_migrations" VALUES(6,'auth','0004_alter_user_username_opts','2026-12-31 16:12:05.134027');
INSERT INTO "django_migrations" VALUES(7,'auth','0005_alter_user_last_login_null','2026-12-31 16:12:05.144055');
INSERT INTO "django_migrations" VALUES(8,'auth','0006_require_contenttypes_0002','2026-12-31 16:12:05.145181');
INSERT INTO "django_migrations" VALUES(9,'auth','0007_alter_validators_add_error_messages','2026-12-31 16:12:05.153738');
INSERT INTO "django_migrations" VALUES(10,'auth','0008_alter_user_username_max_length','2026-12-31 16:12:05.162076');
INSERT INTO "django_migrations" VALUES(11,'auth','0009_alter_user_last_name_max_length','2026-12-31 16:12:05.169184');
INSERT INTO "django_migrations" VALUES(12,'auth','0010_alter_group_name_max_length','2026-12-31 16:12:05.180683');
INSERT INTO "django_migrations" VALUES(13,'auth','0011_update_proxy_permissions','2026-12-31 16:12:05.206285');
INSERT INTO "django_migrations" VALUES(14,'auth','0012_alter_user_first_name_max_length','2026-12-31 16:12:05.210114');
INSERT INTO "django_migrations" VALUES(15,'axes','0001_initial','2026-12-31 16:12:05.215616');
INSERT INTO "django_migrations" VALUES(16,'axes','0002_auto_20151217_2044','2026-12-31 16:12:05.251152');
INSERT INTO "django_migrations" VALUES(17,'axes','0003_auto_20160322_0929','2026-12-31 16:12:05.263667');
INSERT INTO "django_migrations" VALUES(18,'axes','0004_auto_20181024_1538','2026-12-31 16:12:05.271451');
INSERT INTO "django_migrations" VALUES(19,'axes','0005_remove_accessattempt_trusted','2026-12-31 16:12:05.282077');
INSERT INTO "django_migrations" VALUES(20,'axes','0006_remove_accesslog_trusted','2026-12-31 16:12:05.286670');
INSERT INTO "django_migrations" VALUES(21,'axes','0007_alter_accessattempt_unique_together','2026-12-31 16:12:05.298599');
INSERT INTO "django_migrations" VALUES(22,'axes','0008_accessfailurelog','2026-12-31 16:12:05.303839');
INSERT INTO "django_migrations" VALUES(23,'axes','0009_add_session_hash','2026-12-31 16:12:05.309116');
INSERT INTO "django_migrations" VALUES(24,'axes','0010_accessattemptexpiration','2026-12-31 16:12:05.312762');
INSERT INTO "django_migrations" VALUES(25,'core','0001_initial','2026-12-31 16:12:05.346169');
INSERT INTO "django_migrations" VALUES(26,'rubrics','0001_initial','2026-12-31 16:12:05.404427');
INSERT INTO "django_migrations" VALUES(27,'rubrics','0002_studio_and_pipelines','2026-12-31 16:12:05.439016');
INSERT INTO "django_migrations" VALUES(28,'core','0002_studio_and_pipelines','2026-12-31 16:12:05.453928');
INSERT INTO "django_migrations" VALUES(29,'core','0003_forms_sent_once','2026-12-31 16:12:05.490382');
INSERT INTO "django_migrations" VALUES(30,'core','0004_teams','2026-12-31 16:12:05.738561');
INSERT INTO "django_migrations" VALUES(31,'rubrics','0003_teams','2026-12-31 16:12:05.761148');
INSERT INTO "django_migrations" VALUES(32,'conversations','0001_initial','2026-12-31 16:12:05.820717');
INSERT INTO "django_migrations" VALUES(33,'conversations','0002_conversations_and_totals','2026-12-31 16:12:05.886480');
INSERT INTO "django_migrations" VALUES(34,'core','0005_acts_of_commands','2026-12-31 16:12:05.911139');
INSERT INTO "django_migrations" VALUES(35,'runs','0001_initial','2026-12-31 16:12:06.712877');
INSERT INTO "django_migrations" VALUES(36,'runs','0002_studio_and_pipelines','2026-12-31 16:12:06.996868');
INSERT INTO "django_migrations" VALUES(37,'pipelines','0001_initial','2026-12-31 16:12:07.492944');
INSERT INTO "django_migrations" VALUES(38,'runs','0003_one_way_to_release','2026-12-31 16:12:07.785440');
INSERT INTO "django_migrations" VALUES(39,'runs','0004_digest_idempotency_keys','2026-12-31 16:12:07.840852');
INSERT INTO "django_migrations" VALUES(40,'runs','0005_callers_that_write','2026-12-31 16:12:08.119064');
INSERT INTO "django_migrations" VALUES(41,'runs','0006_examined_and_evidence','2026-12-31 16:12:08.176064');
INSERT INTO "django_migrations" VALUES(42,'runs','0007_files_and_tool_calls','2026-12-31 16:12:08.640658');
INSERT INTO "django_migrations" VALUES(43,'runs','0008_who_wrote_a_round','2026-12-31 16:12:08.764604');
INSERT INTO "django_migrations" VALUES(44,'runs','0009_spend_by_kind','2026-12-31 16:12:08.849188');
INSERT INTO "django_migrations" VALUES(45,'runs','0010_teams','2026-12-31 16:12:09.163595');
INSERT INTO "django_migrations" VALUES(46,'delivery','0001_initial','2026-12-31 16:12:09.356037');
INSERT INTO "django_migrations" VALUES(47,'delivery','0002_studio_and_pipelines','2026-12-31 16:12:09.374267');
INSERT INTO "django_migrations" VALUES(48,'delivery','0003_callers_that_write','2026-12-31 16:12:09.396620');
INSERT INTO "django_migrations" VALUES(49,'delivery','0004_teams','2026-12-31 16:12:09.589228');
INSERT INTO "django_migrations" VALUES(50,'delivery','0005_all_in_the_default_team','2026-12-31 16:12:09.651212');
INSERT INTO "django_migrations" VALUES(51,'delivery','0006_a_choice_of_events','2026-12-31 16:12:10.095911');
INSERT INTO "django_migrations" VALUES(52,'delivery','0007_closed_by_a_move','2026-12-31 16:12:10.135477');
INSERT INTO "django_migrations" VALUES(53,'delivery','0008_a_mail_for_each_recipient','2026-12-31 16:12:10.180224');
INSERT INTO "django_migrations" VALUES(54,'runs','0011_one_request','2026-12-31 16:12:11.193210');
INSERT INTO "django_migrations" VALUES(55,'pipelines','0002_stalled_steps','2026-12-31 16:12:11.235531');
INSERT INTO "django_migrations" VALUES(56,'pipelines','0003_teams','2026-12-31 16:12:11.412311');
INSERT INTO "django_migrations" VALUES(57,'runs','0012_callers_and_notes','2026-12-31 16:12:11.734973');
INSERT INTO "django_migrations" VALUES(58,'runs','0013_streamed','2026-12-31 16:12:11.788341');
INSERT INTO "django_migrations" VALUES(59,'runs','0014_conversations_and_totals','2026-12-31 16:12:12.759005');
INSERT INTO "django_migrations" VALUES(60,'runs','0015_refused_calls','2026-12-31 16:12:12.780945');
INSERT INTO "django_migrations" VALUES(61,'runs','0016_search','2026-12-31 16:12:13.060918');
INSERT INTO "django_migrations" VALUES(62,'escalations','0001_initial','2026-12-31 16:12:14.500096');
INSERT INTO "django_migrations" VALUES(63,'escalations','0002_one_way_to_release','2026-12-31 16:12:16.054764');
INSERT INTO "django_migrations" VALUES(64,'escalations','0003_decisions_as_jobs','2026-12-31 16:12:16.057989');
INSERT INTO "django_migrations" VALUES(65,'escalations','0004_forms_sent_once','2026-12-31 16:12:16.542330');
INSERT INTO "django_migrations" VALUES(66,'escalations','0005_callers_that_wait','2026-12-31 16:12:16.612968');
INSERT INTO "django_migrations" VALUES(67,'escalations','0006_fields_changed','2026-12-31 16:12:16.765233');
INSERT INTO "django_migrations" VALUES(68,'escalations','0007_handling_time','2026-12-31 16:12:17.026611');
INSERT INTO "django_migrations" VALUES(69,'escalations','0008_teams','2026-12-31 16:12:17.776390');
INSERT INTO "django_migrations" VALUES(70,'escalations','0009_exclusions','2026-12-31 16:12:17.995138');
INSERT INTO "django_migrations" VALUES(71,'escalations','0010_a_desk_for_a_team','2026-12-31 16:12:21.456325');
INSERT INTO "django_migrations" VALUES(72,'escalations','0011_causes_of_open_items','2026-12-31 16:12:21.662792');
INSERT INTO "django_migrations" VALUES(73,'escalations','0012_how_each_attempt_stopped','2026-12-31 16:12:22.045531');
INSERT INTO "django_migrations" VALUES(74,'pipelines','0004_copies','2026-12-31 16:12:22.179808');
INSERT INTO "django_migrations" VALUES(75,'pipelines','0005_originals_of_copies','2026-12-31 16:12:22.297771');
INSERT INTO "django_migrations" VALUES(76,'runs','0017_held_and_comparisons','2026-12-31 16:12:22.422005');
INSERT INTO "django_migrations" VALUES(77,'sessions','0001_initial','2026-12-31 16:12:22.430743');
INSERT INTO "django_migrations" VALUES(78,'studio','0001_initial','2026-12-31 16:12:22.927351');
INSERT INTO "django_migrations" VALUES(79,'studio','0002_whom_a_case_is_about','2026-12-31 16:12:22.986643');
INSERT INTO "django_migrations" VALUES(80,'studio','0003_forms_sent_once','2026-12-31 16:12:23.049020');
INSERT INTO "django_migrations" VALUES(81,'studio','0004_improving','2026-12-31 16:12:23.364324');
INSERT INTO "django_migrations" VALUES(82,'studio','0005_teams','2026-12-31 16:12:23.511911');
INSERT INTO "django_migrations" VALUES(83,'studio','0006_whole_subjects','2026-12-31 16:12:23.802667');
INSERT INTO "django_migrations" VALUES(84,'studio','0007_trimmed_references','2026-12-31 16:12:23.921898');
INSERT INTO "django_migrations" VALUES(85,'studio','0008_cases_that_hold','2026-12-31 16:12:24.004714');
INSERT INTO "django_migrations" VALUES(86,'studio','0009_suggestions','2026-12-31 16:12:24.632515');
INSERT INTO "django_migrations" VALUES(87,'trends','0001_initial','2026-12-31 16:12:25.097860');
INSERT INTO "django_migrations" VALUES(88,'trends','0002_alerts_for_a_tag','2026-12-31 16:12:25.561536');
INSERT INTO "django_migrations" VALUES(89,'trends','0003_count_anew','2026-12-31 16:12:25.914393');
INSERT INTO "django_migrations" VALUES(90,'trends','0004_alerts_for_any_trait','2026-12-31 16:12:26.734971');
INSERT INTO "django_migrations" VALUES(91,'trends','0005_count_each_attempt','2026-12-31 16:12:26.962014');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
CREATE TABLE "escalations_bulk" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "action" varchar(10) NOT NULL, "reason" text NOT NULL, "starts_at" datetime NOT NULL, "ended_at" datetime NULL, "size" integer unsigned NOT NULL CHECK ("size" >= 0), "done" integer unsigned NOT NULL CHECK ("done" >= 0), "undone" bool NOT NULL, "refusal" text NOT NULL, "assignee_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "escalations_bulk" VALUES(1,'reject','','2026-12-31 16:13:24.026979','2026-12-31 16:13:24.076968',1,1,0,'',NULL,2);
CREATE TABLE "escalations_cause" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "kind" varchar(12) NOT NULL, "criteria" text NOT NULL, "stop_reason" varchar(20) NOT NULL, "answered" bool NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "escalations_cause" VALUES(1,'review','["total"]','',0,1);
INSERT INTO "escalations_cause" VALUES(2,'review','["due_date"]','',0,1);
INSERT INTO "escalations_cause" VALUES(3,'review','["due_date", "total"]','',0,1);
INSERT INTO "escalations_cause" VALUES(4,'audit','[]','',0,2);
INSERT INTO "escalations_cause" VALUES(5,'review','["total"]','',0,3);
INSERT INTO "escalations_cause" VALUES(6,'second_look','[]','',0,3);
INSERT INTO "escalations_cause" VALUES(7,'review','[]','passed',0,4);
CREATE TABLE "escalations_comment" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "text" text NOT NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "escalations_comment" VALUES(1,'2026-12-31 16:13:22.321558','@root which date?',2,4);
CREATE TABLE "escalations_decision" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "action" varchar(10) NOT NULL, "at" datetime NOT NULL, "commit_at" datetime NULL, "override" bool NOT NULL, "round" integer unsigned NULL CHECK ("round" >= 0), "unchanged" bool NOT NULL, "four_eyes" bool NOT NULL, "words_changed" integer unsigned NOT NULL CHECK ("words_changed" >= 0), "listed_reason" text NOT NULL, "reason" text NOT NULL, "text" text NULL, "input_patch" text NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "escalation_id" bigint NOT NULL UNIQUE REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "not_before" datetime NOT NULL, "overridden" text NOT NULL, "overruled" text NOT NULL, "status" varchar(10) NOT NULL, "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "unjudged" text NOT NULL, "updated_at" datetime NOT NULL, "input_replaced" text NULL, "fields_changed" text NOT NULL, "handling_s" real NULL, "in_bulk" bool NOT NULL, "first_of_two" bool NOT NULL, "verdicts" text NOT NULL);
INSERT INTO "escalations_decision" VALUES(1,'send_back','2026-12-31 16:13:17.292306',NULL,0,1,1,0,0,'','Add it up','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,2,2,1,0,'2026-12-31 16:13:17.284173','[]','[]','done',0,'[]','2026-12-31 16:13:17.284164',NULL,'[]',NULL,0,0,'{}');
INSERT INTO "escalations_decision" VALUES(2,'edit','2026-12-31 16:13:19.130391',NULL,0,1,0,0,1,'','','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,2,3,2,0,'2026-12-31 16:13:19.090974','[]','[]','done',0,'[]','2026-12-31 16:13:19.090963',NULL,'[]',NULL,0,0,'{}');
INSERT INTO "escalations_decision" VALUES(3,'reject','2026-12-31 16:13:24.041091',NULL,0,1,1,0,0,'Duplicate','Duplicate','Your 3 candle sets at $40 come to $140. Pay at https://pay.example.com/i/1042',NULL,2,5,4,0,'2026-12-31 16:13:24.050379','[]','[]','done',0,'[]','2026-12-31 16:13:24.050369',NULL,'[]',NULL,1,0,'{}');
INSERT INTO "escalations_decision" VALUES(4,'approve','2026-12-31 16:13:24.300630',NULL,0,1,1,0,0,'','','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,2,6,5,0,'2026-12-31 16:13:24.293167','[]','[]','done',0,'[]','2026-12-31 16:13:24.293158',NULL,'[]',NULL,0,0,'{"tone": true}');
INSERT INTO "escalations_decision" VALUES(5,'reject','2026-12-31 16:13:25.957154',NULL,0,1,1,0,0,'','Cold','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,1,6,6,0,'2026-12-31 16:13:25.953487','[]','[]','done',0,'[]','2026-12-31 16:13:25.953473',NULL,'[]',NULL,0,0,'{"tone": false}');
INSERT INTO "escalations_decision" VALUES(6,'edit','2026-12-31 16:13:27.782728',NULL,0,1,0,0,1,'','','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,2,7,7,0,'2026-12-31 16:13:27.774100','[]','[]','done',0,'[]','2026-12-31 16:13:27.774091',NULL,'[]',NULL,0,1,'{}');
CREATE TABLE "escalations_disagreement" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "was_right" bool NULL, "verdicts" text NOT NULL, "run_id" bigint NOT NULL UNIQUE REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "settled_by_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "escalations_disagreement" VALUES(1,'2026-12-31 16:13:25.988490',NULL,'{}',6,NULL);
CREATE TABLE "escalations_escalation" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "kind" varchar(12) NOT NULL, "state" varchar(10) NOT NULL, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "held_by_rule" bool NOT NULL, "priority" integer NOT NULL, "opened_at" datetime NOT NULL, "due_at" datetime NOT NULL, "closed_at" datetime NULL, "assignee_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "edit_id" bigint NULL REFERENCES "escalations_decision" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "claimant_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "claimed_until" datetime NULL, "came_back_at" datetime NULL, "awaited_until" datetime NULL, "claimed_at" datetime NULL, "team_id" varchar(64) NOT NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED, "lapses" bool NOT NULL, "rank" smallint NOT NULL, "wait_announced" bool NOT NULL, "bulk_id" bigint NULL REFERENCES "escalations_bulk" ("id") DEFERRABLE INITIALLY DEFERRED, "cause_id" bigint NULL REFERENCES "escalations_cause" ("id") DEFERRABLE INITIALLY DEFERRED, "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "best_round" integer unsigned NULL CHECK ("best_round" >= 0), "stop_reason" varchar(20) NOT NULL);
INSERT INTO "escalations_escalation" VALUES(1,'review','closed',3,0,0,'2026-12-31 16:13:17.192992','2026-12-31 20:13:17.188250','2026-12-31 16:13:17.299035',NULL,NULL,1,2,NULL,NULL,NULL,NULL,NULL,'default',0,0,0,NULL,1,1,1,'max_rounds');
INSERT INTO "escalations_escalation" VALUES(2,'review','closed',3,0,0,'2026-12-31 16:13:19.012586','2026-12-31 20:13:19.010554','2026-12-31 16:13:19.138691',NULL,NULL,1,3,NULL,NULL,NULL,NULL,NULL,'default',0,0,0,NULL,1,1,1,'max_rounds');
INSERT INTO "escalations_escalation" VALUES(3,'review','open',1,0,0,'2026-12-31 16:13:20.749781','2026-12-31 20:13:20.747023',NULL,NULL,NULL,1,4,NULL,NULL,NULL,NULL,NULL,'default',0,0,0,NULL,2,1,1,'max_rounds');
INSERT INTO "escalations_escalation" VALUES(4,'review','closed',5,0,0,'2026-12-31 16:13:22.474329','2026-12-31 20:13:22.467208','2026-12-31 16:13:24.062310',NULL,NULL,1,5,NULL,NULL,NULL,NULL,NULL,'default',0,0,0,NULL,3,1,1,'max_rounds');
INSERT INTO "escalations_escalation" VALUES(5,'audit','closed',3,0,0,'2026-12-31 16:13:24.213078','2026-12-31 20:13:24.210174','2026-12-31 16:13:24.332889',NULL,NULL,2,6,NULL,NULL,NULL,NULL,NULL,'default',0,0,0,NULL,4,1,1,'passed');
INSERT INTO "escalations_escalation" VALUES(6,'audit','closed',3,0,0,'2026-12-31 16:13:24.343498','2026-12-31 20:13:24.337543','2026-12-31 16:13:25.971028',NULL,NULL,2,6,NULL,NULL,NULL,NULL,NULL,'default',0,0,0,NULL,4,1,1,'passed');
INSERT INTO "escalations_escalation" VALUES(7,'review','closed',3,0,0,'2026-12-31 16:13:27.705525','2026-12-31 20:13:27.698404','2026-12-31 16:13:27.788962',NULL,NULL,3,7,NULL,NULL,NULL,NULL,NULL,'hr',0,0,0,NULL,5,1,1,'max_rounds');
INSERT INTO "escalations_escalation" VALUES(8,'second_look','open',1,0,0,'2026-12-31 16:13:27.793644','2026-12-31 20:13:27.698404',NULL,NULL,6,3,7,NULL,NULL,NULL,NULL,NULL,'hr',0,0,0,NULL,6,1,1,'max_rounds');
INSERT INTO "escalations_escalation" VALUES(9,'review','open',1,1,0,'2026-12-31 16:13:31.938379','2026-12-31 16:43:31.925815',NULL,NULL,NULL,4,11,NULL,NULL,NULL,NULL,NULL,'default',0,0,0,NULL,7,1,1,'passed');
CREATE TABLE "escalations_exclusion" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "mended_input" bool NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "why" varchar(10) NOT NULL);
INSERT INTO "escalations_exclusion" VALUES(2,0,7,2,'approved');
CREATE TABLE "escalations_label" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "verdict" varchar(10) NOT NULL, "criterion" varchar(64) NOT NULL, "finding" integer unsigned NULL CHECK ("finding" >= 0), "detail" text NOT NULL, "at" datetime NOT NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "escalations_mention" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "unread" bool NOT NULL, "unsent" bool NOT NULL, "comment_id" bigint NOT NULL REFERENCES "escalations_comment" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "escalations_mention" VALUES(1,0,0,1,1);
CREATE TABLE "escalations_savededit" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NULL CHECK ("round" >= 0), "text" text NULL, "escalation_id" bigint NOT NULL REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "reason" text NOT NULL, "action" varchar(10) NOT NULL, "input_patch" text NULL, "revision" integer unsigned NOT NULL CHECK ("revision" >= 0), "window" varchar(32) NOT NULL, "verdicts" text NOT NULL, CONSTRAINT "one_saved_edit" UNIQUE ("escalation_id", "user_id"));
CREATE TABLE "escalations_skip" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "escalation_id" bigint NOT NULL REFERENCES "escalations_escalation" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "escalations_verdicts" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL, "results" text NOT NULL, "told_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "escalations_verdicts" VALUES(1,'84c14c2d693f563dd93a99d0bf13e0770d66de8588cd5f5866add47d8b8de3f2','[{"criterion": "tone", "severity": "blocker", "outcome": "passed", "findings": [], "note": "Because.", "refuted": [], "judge_failed": false, "examined": null, "evidence": [], "text": "Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042"}]',2,3);
CREATE TABLE "pipelines_comparison" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "created_at" datetime NOT NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "first_id" bigint NOT NULL REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED, "second_id" bigint NOT NULL REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "pipelines_pipeline" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "current_id" bigint NULL UNIQUE REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED, "team_id" varchar(64) NOT NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "pipelines_pipeline" VALUES(1,'job','job',1,'hr');
CREATE TABLE "pipelines_pipelinerun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "reference" varchar(200) NULL, "status" varchar(10) NOT NULL, "checked" bool NOT NULL, "created_at" datetime NOT NULL, "updated_at" datetime NOT NULL, "finished_at" datetime NULL, "erased_at" datetime NULL, "deadline" datetime NULL, "seconds_left" real NULL, "spent_before" decimal NOT NULL, "error" text NOT NULL, "metadata" text NOT NULL, "output" text NULL, "input" text NOT NULL, "comparison_id" bigint NULL REFERENCES "pipelines_comparison" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_id" bigint NOT NULL REFERENCES "pipelines_pipeline" ("id") DEFERRABLE INITIALLY DEFERRED, "submitter_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "pipelines_pipelineversion" ("id") DEFERRABLE INITIALLY DEFERRED, "trace" text NOT NULL, "copy_of_id" bigint NULL REFERENCES "pipelines_pipelinerun" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "pipelines_pipelinerun" VALUES(1,'1c57ae5b5baa40e3b35503c3185d9307','piped','done',1,'2026-12-31 16:13:27.553876','2026-12-31 16:13:27.892654','2026-12-31 16:13:27.892647',NULL,NULL,NULL,0,'','{}','"Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042"','{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}',NULL,1,1,1,'',NULL);
CREATE TABLE "pipelines_pipelineversion" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "note" varchar(500) NOT NULL, "saved_at" datetime NOT NULL, "source" text NOT NULL, "author_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_id" bigint NOT NULL REFERENCES "pipelines_pipeline" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_pipeline_version" UNIQUE ("pipeline_id", "number"));
INSERT INTO "pipelines_pipelineversion" VALUES(1,1,'','2026-12-31 16:12:51.988980','{
 "slug": "job",
 "steps": [
  {
   "id": "note",
   "prompt": {
    "instructions": "<note>"
   }
  },
  {
   "id": "reply",
   "review": {
    "rubric": "moved",
    "draft": "note"
   }
  }
 ]
}',NULL,1);
CREATE TABLE "pipelines_steprun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "status" varchar(10) NOT NULL, "updated_at" datetime NOT NULL, "not_before" datetime NOT NULL, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "path" varchar(400) NOT NULL, "trial" bool NOT NULL, "started_at" datetime NULL, "finished_at" datetime NULL, "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "waits" integer unsigned NOT NULL CHECK ("waits" >= 0), "calls" integer unsigned NOT NULL CHECK ("calls" >= 0), "input_tokens" bigint unsigned NOT NULL CHECK ("input_tokens" >= 0), "output_tokens" bigint unsigned NOT NULL CHECK ("output_tokens" >= 0), "cost_usd" decimal NULL, "stalled" bool NOT NULL, "recorded" bool NOT NULL, "needs_person" bool NOT NULL, "error" text NOT NULL, "output" text NULL, "tool_results" text NOT NULL, "progress" text NOT NULL, "pipeline_run_id" bigint NOT NULL REFERENCES "pipelines_pipelinerun" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_step_per_path" UNIQUE ("pipeline_run_id", "path"));
INSERT INTO "pipelines_steprun" VALUES(1,'done','2026-12-31 16:13:27.614197','2026-12-31 16:14:27.588869',2,0,'note',0,'2026-12-31 16:13:27.593949','2026-12-31 16:13:27.614197',0,0,1,60,40,0.00052,0,0,0,'','"Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042"','[]','{}',1,NULL);
INSERT INTO "pipelines_steprun" VALUES(2,'done','2026-12-31 16:13:27.890646','2026-12-31 16:13:27.616646',1,0,'reply',0,'2026-12-31 16:13:27.616719','2026-12-31 16:13:27.890646',0,0,0,0,0,0,0,0,0,'','"Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042"','[]','{}',1,8);
CREATE TABLE "rubrics_rubric" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "paused" bool NOT NULL, "daily_limit_usd" decimal NULL, "current_id" bigint NULL UNIQUE REFERENCES "rubrics_rubricversion" ("id") DEFERRABLE INITIALLY DEFERRED, "team_id" varchar(64) NOT NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "rubrics_rubric" VALUES(1,'invoice','Invoice',0,NULL,1,'default');
INSERT INTO "rubrics_rubric" VALUES(2,'audited','Invoice',0,NULL,2,'default');
INSERT INTO "rubrics_rubric" VALUES(3,'moved','Invoice',0,NULL,3,'hr');
INSERT INTO "rubrics_rubric" VALUES(4,'refund-approval','Refund approval',0,NULL,4,'default');
INSERT INTO "rubrics_rubric" VALUES(5,'agent','agent',0,NULL,5,'default');
INSERT INTO "rubrics_rubric" VALUES(6,'watched','watched',0,NULL,6,'hr');
CREATE TABLE "rubrics_rubric_reviewers" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "rubrics_rubricversion" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "note" varchar(500) NOT NULL, "published_at" datetime NOT NULL, "source" text NOT NULL, "author_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "waiver" varchar(500) NOT NULL, CONSTRAINT "one_version_per_number" UNIQUE ("rubric_id", "number"));
INSERT INTO "rubrics_rubricversion" VALUES(1,1,'','2026-12-31 16:12:30.828942','{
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
  "max_rounds": 1,
  "mend": false
 }
}',NULL,1,'');
INSERT INTO "rubrics_rubricversion" VALUES(2,1,'','2026-12-31 16:12:35.018153','{
 "slug": "audited",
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
 "review": {
  "audit_rate": 1,
  "audit_reviewers": 2
 }
}',NULL,2,'');
INSERT INTO "rubrics_rubricversion" VALUES(3,1,'','2026-12-31 16:12:38.520388','{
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
 ],
 "review": {
  "two_approvals_when": "true"
 }
}',NULL,3,'');
INSERT INTO "rubrics_rubricversion" VALUES(4,1,'','2026-12-31 16:12:41.930721','slug: refund-approval
name: Refund approval
# The draft is the arguments of an agent''s `refund` call. The support-chat example sends those here.
format: json
schema:
  type: object
  additionalProperties: false
  required: [order, amount, reason]
  properties:
    order: {type: string}
    amount: {type: number, exclusiveMinimum: 0, title: Amount in dollars}
    reason: {enum: [damaged, late, wrong item, changed mind]}
values:
  # One reply may call the tool several times, and many small refunds are a large one.
  others: "[call.arguments for call in other_calls if call.tool == tool] if ''other_calls'' in input else []"
  # A tool''s result may be anything, such as a number or an error''s text.
  orders: "[found for found in tool_results if get(found, ''order'') and is_number(get(found, ''total''))]"
review:
  summary: "Refund ${data.amount} on order {data.order}: {data.reason}"
  hold_when: data.amount + sum([other.amount for other in others]) > 50
  due_in_minutes: 30
  reject_reasons: [Not eligible, Already refunded, Needs more proof]
calibration:
  # Any amount up to the total is sound, and the other errors are those of prose.
  not_relevant: [changed_field, changed_number, wrong_amount, missing_date, missing_link, swapped_name, invented_sentence, rude_tone]
criteria:
  # What the shop''s own tool said of the order counts, and not what the customer or the model says.
  # All of an order''s refunds add up, in whichever conversations they are made.
  - id: within_total
    name: Within the order''s total
    check: running_total
    amount: data.amount
    per: data.order
    limit: max([0] + [order.total for order in orders if order.order == data.order])
    message: with the earlier refunds, this is more than was paid for that order, or the order was not looked up
    overridable: false
  # Calls that wait for a person side by side are not in that total yet.
  - id: together_within_total
    name: Within the total, with the reply''s other refunds
    when: len(others) > 0
    check: expression
    that: >
      any([data.amount + sum([other.amount for other in others if other.order == data.order]) <= order.total
           for order in orders if order.order == data.order])
    field: amount
    message: together, these refunds are more than was paid for that order
    overridable: false
',NULL,4,'');
INSERT INTO "rubrics_rubricversion" VALUES(5,1,'','2026-12-31 16:12:45.111638','{"slug": "agent", "criteria": [{"id": "amounts", "check": "amounts_grounded", "sources": "[system, tool_results, documents]"}, {"id": "topic", "check": "contains", "phrases": ["express"]}, {"id": "voucher", "check": "forbids", "phrases": ["voucher"]}], "gateway": {"models": ["claude-sonnet-5-6", "gpt-*"], "tools": {"refund": "refund-approval"}, "fallback": "A colleague will get back to you.", "late_approval": "resume"}}',NULL,5,'');
INSERT INTO "rubrics_rubricversion" VALUES(6,1,'','2026-12-31 16:12:48.600578','{"slug": "watched", "criteria": [{"id": "amounts", "check": "amounts_grounded", "sources": "[system, tool_results, documents]"}, {"id": "topic", "check": "contains", "phrases": ["express"]}, {"id": "voucher", "check": "forbids", "phrases": ["voucher"]}], "gateway": {"models": ["claude-sonnet-5-6", "gpt-*"], "mode": "observe"}}',NULL,6,'');
CREATE TABLE "runs_batch" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "created_at" datetime NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "submitter_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "runs_dailyspend" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "day" date NOT NULL, "usd" decimal NOT NULL, "rubric_id" bigint NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "team_id" varchar(64) NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_spend_per_day" UNIQUE ("rubric_id", "day"), CONSTRAINT "one_team_spend_per_day" UNIQUE ("team_id", "day"));
INSERT INTO "runs_dailyspend" VALUES(1,'2026-12-31',0.00416,1,NULL);
INSERT INTO "runs_dailyspend" VALUES(6,'2026-12-31',0.00104,2,NULL);
INSERT INTO "runs_dailyspend" VALUES(7,'2026-12-31',0.00052,NULL,'default');
INSERT INTO "runs_dailyspend" VALUES(8,'2026-12-31',0.00208,5,NULL);
INSERT INTO "runs_dailyspend" VALUES(12,'2026-12-31',0.00055,6,NULL);
CREATE TABLE "runs_file" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "created_at" datetime NOT NULL, "taken" bool NOT NULL, "name" varchar(200) NOT NULL, "media_type" varchar(30) NOT NULL, "page_count" integer unsigned NOT NULL CHECK ("page_count" >= 0), "text" text NULL, "uploader_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "runs_filecontent" ("file_id" bigint NOT NULL PRIMARY KEY REFERENCES "runs_file" ("id") DEFERRABLE INITIALLY DEFERRED, "content" BLOB NOT NULL);
CREATE TABLE "runs_filepage" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "width" real NOT NULL, "height" real NOT NULL, "start" integer unsigned NOT NULL CHECK ("start" >= 0), "words" text NOT NULL, "file_id" bigint NOT NULL REFERENCES "runs_file" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "runs_fileuse" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "file_id" bigint NOT NULL REFERENCES "runs_file" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "runs_finding" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "criterion" varchar(64) NOT NULL, "severity" varchar(10) NOT NULL, "refuted" bool NOT NULL, "start" integer unsigned NULL CHECK ("start" >= 0), "end" integer unsigned NULL CHECK ("end" >= 0), "detail" text NOT NULL, "fix" text NOT NULL, "field" text NULL, "replacement" text NULL, "quote" text NULL, "second_opinion" text NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_finding" VALUES(1,1,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,2);
INSERT INTO "runs_finding" VALUES(2,1,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,3);
INSERT INTO "runs_finding" VALUES(3,1,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,4);
INSERT INTO "runs_finding" VALUES(4,1,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,5);
INSERT INTO "runs_finding" VALUES(5,1,'due_date','blocker',0,NULL,NULL,'does not state the due date, March 14, 2027','State the due date: March 14, 2027.',NULL,NULL,NULL,NULL,5);
INSERT INTO "runs_finding" VALUES(6,1,'total','blocker',0,34,38,'says $140; the total is $120','Replace $140 with $120.',NULL,'$120',NULL,NULL,7);
INSERT INTO "runs_finding" VALUES(7,1,'amounts','blocker',0,11,13,'says $5; the sources give $12','Correct or remove $5.',NULL,NULL,NULL,NULL,12);
CREATE TABLE "runs_gatewaynote" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "kind" varchar(10) NOT NULL, "name" varchar(200) NOT NULL, "count" bigint unsigned NOT NULL CHECK ("count" >= 0), "last_at" datetime NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_note_per_name" UNIQUE ("rubric_id", "kind", "name"));
INSERT INTO "runs_gatewaynote" VALUES(1,'tool','look_up',1,'2026-12-31 16:13:31.758329',5);
INSERT INTO "runs_gatewaynote" VALUES(2,'tool','mail',1,'2026-12-31 16:13:31.761554',5);
INSERT INTO "runs_gatewaynote" VALUES(3,'tool','refund',1,'2026-12-31 16:13:31.767212',5);
INSERT INTO "runs_gatewaynote" VALUES(4,'tool','look_up',1,'2026-12-31 16:13:32.273112',6);
INSERT INTO "runs_gatewaynote" VALUES(5,'tool','mail',1,'2026-12-31 16:13:32.277250',6);
INSERT INTO "runs_gatewaynote" VALUES(6,'tool','refund',1,'2026-12-31 16:13:32.284667',6);
CREATE TABLE "runs_idempotencykey" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(255) NOT NULL, "body_digest" varchar(64) NOT NULL, "batch_id" bigint NULL REFERENCES "runs_batch" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_run_id" bigint NULL, CONSTRAINT "one_use_per_key" UNIQUE ("user_id", "key"));
INSERT INTO "runs_idempotencykey" VALUES(1,'2481edd3b03fb258be1d053d556298e7cc5d7e3c2c9c6a04776b20505335d8b3','6010828289eaeac1c8b6eb762dc5c61c084262e1fe0ba22b6912469242c94f1b',NULL,1,1,NULL);
CREATE TABLE "runs_intake" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "size" integer unsigned NOT NULL CHECK ("size" >= 0), "items" text NOT NULL, "batch_id" bigint NOT NULL REFERENCES "runs_batch" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "rubrics_rubricversion" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "runs_modelcall" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "role" varchar(20) NOT NULL, "model" varchar(200) NOT NULL, "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "round" integer unsigned NOT NULL CHECK ("round" >= 0), "input_tokens" integer unsigned NOT NULL CHECK ("input_tokens" >= 0), "output_tokens" integer unsigned NOT NULL CHECK ("output_tokens" >= 0), "cost_usd" decimal NULL, "usable" bool NOT NULL, "refused" bool NOT NULL, "recorded" bool NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_modelcall" VALUES(1,'2026-12-31 16:13:17.038913','writer','claude-sonnet-5-6',1,1,60,40,0.00052,1,0,0,1);
INSERT INTO "runs_modelcall" VALUES(2,'2026-12-31 16:13:17.045435','judge','claude-opus-5-6',1,1,60,40,0.00104,1,0,0,1);
INSERT INTO "runs_modelcall" VALUES(3,'2026-12-31 16:13:17.417955','writer','claude-sonnet-5-6',2,2,60,40,0.00052,1,0,0,2);
INSERT INTO "runs_modelcall" VALUES(4,'2026-12-31 16:13:17.428874','judge','claude-opus-5-6',2,2,60,40,0.00104,1,0,0,2);
INSERT INTO "runs_modelcall" VALUES(5,'2026-12-31 16:13:19.113131','judge','claude-opus-5-6',1,1,60,40,0.00104,1,0,0,3);
INSERT INTO "runs_modelcall" VALUES(6,'2026-12-31 16:13:24.209321','judge','claude-opus-5-6',1,1,60,40,0.00104,1,0,0,6);
INSERT INTO "runs_modelcall" VALUES(7,'2026-12-31 16:13:31.848325','writer','claude-sonnet-5-6',1,1,60,40,0.00052,1,0,0,10);
INSERT INTO "runs_modelcall" VALUES(8,'2026-12-31 16:13:32.259523','writer','openai:gpt-4o',1,1,60,40,0.00055,1,0,0,12);
CREATE TABLE "runs_result" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "criterion" varchar(64) NOT NULL, "severity" varchar(10) NOT NULL, "outcome" varchar(12) NOT NULL, "note" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "judge_failed" bool NOT NULL, "evidence" text NULL, "examined" integer unsigned NULL CHECK ("examined" >= 0));
INSERT INTO "runs_result" VALUES(6,1,'total','blocker','passed','',1,0,NULL,2);
INSERT INTO "runs_result" VALUES(7,1,'due_date','blocker','passed','',1,0,NULL,1);
INSERT INTO "runs_result" VALUES(8,1,'pay_link','blocker','passed','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(9,1,'no_discount','blocker','passed','',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(10,1,'tone','blocker','passed','Because.',1,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(11,1,'total','blocker','failed','',2,0,NULL,2);
INSERT INTO "runs_result" VALUES(12,1,'due_date','blocker','passed','',2,0,NULL,1);
INSERT INTO "runs_result" VALUES(13,1,'pay_link','blocker','passed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(14,1,'no_discount','blocker','passed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(15,1,'tone','blocker','not_reached','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(21,2,'total','blocker','passed','',2,0,NULL,2);
INSERT INTO "runs_result" VALUES(22,2,'due_date','blocker','passed','',2,0,NULL,1);
INSERT INTO "runs_result" VALUES(23,2,'pay_link','blocker','passed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(24,2,'no_discount','blocker','passed','',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(25,2,'tone','blocker','passed','Because.',2,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(26,1,'total','blocker','failed','',3,0,NULL,2);
INSERT INTO "runs_result" VALUES(27,1,'due_date','blocker','passed','',3,0,NULL,1);
INSERT INTO "runs_result" VALUES(28,1,'pay_link','blocker','passed','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(29,1,'no_discount','blocker','passed','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(30,1,'tone','blocker','not_reached','',3,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(31,1,'total','blocker','passed','',4,0,NULL,2);
INSERT INTO "runs_result" VALUES(32,1,'due_date','blocker','failed','',4,0,NULL,0);
INSERT INTO "runs_result" VALUES(33,1,'pay_link','blocker','passed','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(34,1,'no_discount','blocker','passed','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(35,1,'tone','blocker','not_reached','',4,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(36,1,'total','blocker','failed','',5,0,NULL,2);
INSERT INTO "runs_result" VALUES(37,1,'due_date','blocker','failed','',5,0,NULL,0);
INSERT INTO "runs_result" VALUES(38,1,'pay_link','blocker','passed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(39,1,'no_discount','blocker','passed','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(40,1,'tone','blocker','not_reached','',5,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(46,1,'total','blocker','passed','',6,0,NULL,2);
INSERT INTO "runs_result" VALUES(47,1,'due_date','blocker','passed','',6,0,NULL,1);
INSERT INTO "runs_result" VALUES(48,1,'pay_link','blocker','passed','',6,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(49,1,'no_discount','blocker','passed','',6,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(50,1,'tone','blocker','passed','Because.',6,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(51,1,'total','blocker','failed','',7,0,NULL,2);
INSERT INTO "runs_result" VALUES(52,1,'due_date','blocker','passed','',7,0,NULL,1);
INSERT INTO "runs_result" VALUES(53,1,'pay_link','blocker','passed','',7,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(54,1,'no_discount','blocker','passed','',7,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(55,1,'total','blocker','passed','',8,0,NULL,2);
INSERT INTO "runs_result" VALUES(56,1,'due_date','blocker','passed','',8,0,NULL,1);
INSERT INTO "runs_result" VALUES(57,1,'pay_link','blocker','passed','',8,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(58,1,'no_discount','blocker','passed','',8,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(59,1,'within_total','blocker','passed','',9,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(60,1,'together_within_total','blocker','skipped','',9,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(61,1,'_schema','blocker','passed','',9,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(62,1,'amounts','blocker','passed','',10,0,'[{"start": 11, "end": 14, "source": "system", "source_start": 23, "source_end": 26, "quote": "$12", "supports": true}]',1);
INSERT INTO "runs_result" VALUES(63,1,'topic','blocker','passed','',10,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(64,1,'voucher','blocker','passed','',10,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(65,1,'within_total','blocker','passed','',11,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(66,1,'together_within_total','blocker','skipped','',11,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(67,1,'_schema','blocker','passed','',11,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(68,1,'amounts','blocker','failed','',12,0,NULL,1);
INSERT INTO "runs_result" VALUES(69,1,'topic','blocker','passed','',12,0,NULL,NULL);
INSERT INTO "runs_result" VALUES(70,1,'voucher','blocker','passed','',12,0,NULL,NULL);
CREATE TABLE "runs_round" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "stage" varchar(20) NOT NULL, "repeats" integer unsigned NULL CHECK ("repeats" >= 0), "angle" text NULL, "draft" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "by" varchar(6) NOT NULL, CONSTRAINT "one_round_per_number" UNIQUE ("run_id", "number"));
INSERT INTO "runs_round" VALUES(1,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',1,'writer');
INSERT INTO "runs_round" VALUES(2,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',2,'caller');
INSERT INTO "runs_round" VALUES(3,2,2,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',2,'writer');
INSERT INTO "runs_round" VALUES(4,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',3,'caller');
INSERT INTO "runs_round" VALUES(5,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',4,'caller');
INSERT INTO "runs_round" VALUES(6,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $140. Pay at https://pay.example.com/i/1042',5,'caller');
INSERT INTO "runs_round" VALUES(7,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',6,'caller');
INSERT INTO "runs_round" VALUES(8,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',7,'caller');
INSERT INTO "runs_round" VALUES(9,1,1,'done',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',8,'caller');
INSERT INTO "runs_round" VALUES(10,1,1,'done',NULL,NULL,'{
  "order": "A-5521",
  "amount": 40,
  "reason": "damaged"
}',9,'caller');
INSERT INTO "runs_round" VALUES(11,1,1,'done',NULL,NULL,'Express is $12.',10,'caller');
INSERT INTO "runs_round" VALUES(12,1,1,'done',NULL,NULL,'{
  "order": "A-5521",
  "amount": 120,
  "reason": "damaged"
}',11,'caller');
INSERT INTO "runs_round" VALUES(13,1,1,'done',NULL,NULL,'Express is $5.',12,'caller');
CREATE TABLE "runs_run" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uid" char(32) NOT NULL UNIQUE, "reference" varchar(200) NULL, "priority" integer NOT NULL, "sample" bool NOT NULL, "created_at" datetime NOT NULL, "updated_at" datetime NOT NULL, "status" varchar(14) NOT NULL, "attempt" integer unsigned NOT NULL CHECK ("attempt" >= 0), "input_since" integer unsigned NOT NULL CHECK ("input_since" >= 0), "stop_reason" varchar(20) NOT NULL, "stop_detail" text NOT NULL, "stuck_at" varchar(10) NOT NULL, "best_round" integer unsigned NULL CHECK ("best_round" >= 0), "finished_at" datetime NULL, "erased_at" datetime NULL, "untallied" bool NOT NULL, "not_before" datetime NOT NULL, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "deadline" datetime NULL, "seconds_left" real NOT NULL, "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "waiting_for" varchar(300) NOT NULL, "batch_id" bigint NULL REFERENCES "runs_batch" ("id") DEFERRABLE INITIALLY DEFERRED, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "submitter_id" bigint NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "rubrics_rubricversion" ("id") DEFERRABLE INITIALLY DEFERRED, "pipeline_run_id" bigint NULL, "stalled_by" varchar(250) NOT NULL, "has_files" bool NOT NULL, "withheld" bool NOT NULL, "trace" text NOT NULL, "reviser" varchar(10) NOT NULL, "is_interim" bool NOT NULL, "today" date NOT NULL, "needs_json" bool NOT NULL, "releases" bool NOT NULL, "input_is_fixed" bool NOT NULL, "request_key" varchar(64) NULL, "tool" varchar(200) NOT NULL, "call_number" integer unsigned NOT NULL CHECK ("call_number" >= 0), "awaits_handover" bool NOT NULL, "conversation" varchar(200) NULL, "resumable_until" datetime NULL, "resumes" bool NOT NULL, "unindexed" bool NOT NULL, "held" bool NOT NULL, "rerun_of_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_run" VALUES(1,'e8d1a6c53f24421ba780361c5937037d','passed',0,0,'2026-12-31 16:13:14.689931','2026-12-31 16:13:17.050285','passed',1,1,'passed','','',1,'2026-12-31 16:13:17.050246',NULL,0,'2026-12-31 16:14:14.830834',2,0,'2026-12-31 16:28:14.830834',900.0,0,'',NULL,1,1,1,NULL,'',0,0,'','writer',0,'2026-12-31',0,1,0,NULL,'',0,0,NULL,NULL,0,0,0,NULL);
INSERT INTO "runs_run" VALUES(2,'0d3735a804224a67b8a1bc5e19ddf2ba','sent-back',0,0,'2026-12-31 16:13:17.082801','2026-12-31 16:13:17.429918','passed',2,1,'passed','','',2,'2026-12-31 16:13:17.429883',NULL,0,'2026-12-31 16:14:17.399481',4,0,'2026-12-31 16:28:17.399481',900.0,0,'',NULL,1,1,1,NULL,'',0,0,'','writer',0,'2026-12-31',0,1,0,NULL,'',0,0,NULL,NULL,0,0,0,NULL);
INSERT INTO "runs_run" VALUES(3,'4203ec5ec25d48009f364a9445c24684','edited',0,0,'2026-12-31 16:13:18.987921','2026-12-31 16:13:19.139396','approved',1,1,'max_rounds','','checks',1,'2026-12-31 16:13:19.010323',NULL,0,'2026-12-31 16:14:19.007366',3,0,'2026-12-31 16:28:19.007366',900.0,0,'',NULL,1,1,1,NULL,'',0,0,'','writer',0,'2026-12-31',0,1,0,NULL,'',0,0,NULL,NULL,0,0,0,NULL);
INSERT INTO "runs_run" VALUES(4,'80d131703e884066aef17a8899d87bdc','open',0,0,'2026-12-31 16:13:20.707374','2026-12-31 16:13:20.746774','escalated',1,1,'max_rounds','','checks',1,'2026-12-31 16:13:20.746747',NULL,0,'2026-12-31 16:14:20.735001',2,0,'2026-12-31 16:28:20.735001',900.0,0,'',NULL,1,1,1,NULL,'',0,0,'','writer',0,'2026-12-31',0,1,0,NULL,'',0,0,NULL,NULL,0,0,0,NULL);
INSERT INTO "runs_run" VALUES(5,'99dda0bf8adf42eb9155aa2901868d27','in-bulk',0,0,'2026-12-31 16:13:22.389051','2026-12-31 16:13:24.062997','rejected',1,1,'max_rounds','','checks',1,'2026-12-31 16:13:22.466892',NULL,0,'2026-12-31 16:14:22.463106',3,0,'2026-12-31 16:28:22.463106',900.0,0,'',NULL,1,1,1,NULL,'',0,0,'','writer',0,'2026-12-31',0,1,0,NULL,'',0,0,NULL,NULL,0,0,0,NULL);
INSERT INTO "runs_run" VALUES(6,'e83596c3c059491bb0110abffb28de69','audited',0,0,'2026-12-31 16:13:24.094494','2026-12-31 16:13:25.989292','passed',1,1,'passed','','',1,'2026-12-31 16:13:24.209688',NULL,0,'2026-12-31 16:14:24.185738',2,0,'2026-12-31 16:28:24.185738',900.0,0,'',NULL,2,1,2,NULL,'',0,0,'','writer',0,'2026-12-31',0,1,0,NULL,'',0,0,NULL,NULL,0,0,0,NULL);
INSERT INTO "runs_run" VALUES(7,'d3b945fcdfcd484f87af484bc7140036','first-approval',0,0,'2026-12-31 16:13:27.591622','2026-12-31 16:13:27.796226','escalated',1,1,'max_rounds','','checks',1,'2026-12-31 16:13:27.697843',NULL,0,'2026-12-31 16:14:27.689355',2,0,'2026-12-31 16:28:27.689355',900.0,0,'',NULL,3,1,3,NULL,'',0,0,'','writer',0,'2026-12-31',0,1,0,NULL,'',0,0,NULL,NULL,0,0,0,NULL);
INSERT INTO "runs_run" VALUES(8,'47358f2f28ed4d578350c5f887b3632d','piped',0,0,'2026-12-31 16:13:27.623498','2026-12-31 16:13:27.714063','passed',1,1,'passed','','',1,'2026-12-31 16:13:27.714034',NULL,0,'2026-12-31 16:14:27.693618',2,0,'2026-12-31 16:28:27.693618',900.0,0,'',NULL,3,1,3,1,'',0,0,'','writer',0,'2026-12-31',0,1,0,NULL,'',0,0,NULL,NULL,0,0,0,NULL);
INSERT INTO "runs_run" VALUES(9,'588436bb89194445a53c29884c248c90','chat',0,0,'2026-12-31 16:13:31.591408','2026-12-31 16:13:31.790371','passed',1,1,'passed','','',1,'2026-12-31 16:13:31.726779',NULL,0,'2026-12-31 16:14:31.714309',2,0,'2026-12-31 16:28:31.591408',900.0,0,'',NULL,4,1,4,NULL,'',0,0,'','nobody',0,'2026-12-31',1,1,1,NULL,'refund',0,0,'auto-489848576be04f6c836233de48f919c6',NULL,1,0,0,NULL);
INSERT INTO "runs_run" VALUES(10,'b3e5d4e336994000ba8cf3b036cb32ff','chat',0,0,'2026-12-31 16:13:31.753942','2026-12-31 16:13:31.848985','passed',1,1,'passed','','',1,'2026-12-31 16:13:31.848951',NULL,0,'2026-12-31 16:14:31.840826',2,0,'2026-12-31 16:28:31.753942',900.0,0,'',NULL,5,1,5,NULL,'',0,0,'','relayed',0,'2026-12-31',0,1,0,NULL,'',0,0,'auto-489848576be04f6c836233de48f919c6',NULL,0,0,0,NULL);
INSERT INTO "runs_run" VALUES(11,'8f1bad6f6fd746e6b2c3c46cd85f5bef','chat',0,0,'2026-12-31 16:13:31.862326','2026-12-31 16:13:31.925322','escalated',1,1,'passed','`data.amount + sum([other.amount for other in others]) > 50` is true','',1,'2026-12-31 16:13:31.925270',NULL,0,'2026-12-31 16:14:31.910606',2,0,'2026-12-31 16:28:31.862326',900.0,0,'',NULL,4,1,4,NULL,'',0,1,'','nobody',0,'2026-12-31',1,1,1,'67bbd7d709ff16c17cf76c124934d42c9cea2dee539bccc6ba60b3c4399e657a','refund',0,0,'auto-489848576be04f6c836233de48f919c6',NULL,1,0,1,NULL);
INSERT INTO "runs_run" VALUES(12,'21ade958591144bea74020e609016801',NULL,0,0,'2026-12-31 16:13:32.159866','2026-12-31 16:13:32.300417','observed',1,1,'max_rounds','','checks',1,'2026-12-31 16:13:32.300382',NULL,0,'2026-12-31 16:14:32.292015',2,0,'2026-12-31 16:28:32.292015',900.0,0,'',NULL,6,1,6,NULL,'',0,0,'','nobody',0,'2026-12-31',0,0,1,NULL,'',0,0,'auto-50139cd4d9084eceaeecc66f7ba64866',NULL,0,0,0,NULL);
INSERT INTO "runs_run" VALUES(13,'d5975b0ec1b0440fbf7b95ef148fd54b','unfinished',0,0,'2026-12-31 16:13:42.289639','2026-12-31 16:13:42.289405','queued',1,1,'','','',NULL,NULL,NULL,0,'2026-12-31 16:13:42.289422',0,0,NULL,900.0,0,'',NULL,1,1,1,NULL,'',0,0,'','writer',0,'2026-12-31',0,1,0,NULL,'',0,0,NULL,NULL,0,1,0,NULL);
CREATE TABLE "runs_runtexts" ("run_id" bigint NOT NULL PRIMARY KEY REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "input" text NOT NULL, "metadata" text NOT NULL, "first_draft" text NULL, "sent_back" text NULL, "output" text NULL, "model_written" text NULL, "feedback" text NULL, "offered" text NULL, "streamed" text NULL, "amended" text NULL, "is_mended" bool NULL, "opening_id" varchar(64) NULL REFERENCES "conversations_turn" ("digest") DEFERRABLE INITIALLY DEFERRED, "turn_id" varchar(64) NULL REFERENCES "conversations_turn" ("digest") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_runtexts" VALUES(1,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}',NULL,NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(2,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042','{"draft": "Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042", "reason": "Add it up", "round": 1}','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(3,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(4,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $120. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(5,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $140. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(6,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(7,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}','Your 3 candle sets at $40 come to $140, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(8,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042", "note": "Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042", "tool_results": []}','{"pipeline_run": "1c57ae5b-5baa-40e3-b355-03c3185d9307", "step": "reply"}','Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042',NULL,'Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at https://pay.example.com/i/1042','[["note"]]',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs_runtexts" VALUES(9,'{"tool": "refund", "other_calls": []}','{}','{
  "order": "A-5521",
  "amount": 40,
  "reason": "damaged"
}',NULL,'{
  "order": "A-5521",
  "amount": 40,
  "reason": "damaged"
}',NULL,NULL,NULL,NULL,NULL,NULL,'918b24b4fa14cd36cc7d35053b0c4718a8cfa353e560dde5a578b365df73b77b','55abeb9d1a854e5b5bbd36b35882ba7a0574f41591c8bf1b19150afae5e2adbc');
INSERT INTO "runs_runtexts" VALUES(10,'{}','{}','Express is $12.',NULL,'Express is $12.',NULL,NULL,NULL,NULL,NULL,NULL,'918b24b4fa14cd36cc7d35053b0c4718a8cfa353e560dde5a578b365df73b77b','948b152b651e1521bab92adf572b561b3ed50a62c532b1a42834e862b2988042');
INSERT INTO "runs_runtexts" VALUES(11,'{"tool": "refund", "other_calls": []}','{}','{
  "order": "A-5521",
  "amount": 120,
  "reason": "damaged"
}',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'918b24b4fa14cd36cc7d35053b0c4718a8cfa353e560dde5a578b365df73b77b','18b2eb8febbb1f328a12046f33b1e24a87a44f20bca930141d4c0992e0f0268a');
INSERT INTO "runs_runtexts" VALUES(12,'{}','{}','Express is $5.',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'f3b3a2a985890fdcc3a4ccff029422a30ce612cf1e91dd38ce5e4fdc83fe944c','3cd6c38702029c41ba0bd67f24a0958fe50b9d63caed20072d24992cd26a5615');
INSERT INTO "runs_runtexts" VALUES(13,'{"items": [{"name": "candle set", "qty": 3, "unit_price": 40}], "due_date": "2027-03-14", "link": "https://pay.example.com/i/1042"}','{}',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE VIRTUAL TABLE runs_search USING fts5(words, content=runs_searchentry, content_rowid=run_id, tokenize=ascii, detail=none, columnsize=0);
CREATE TABLE "runs_searchentry" ("run_id" bigint NOT NULL PRIMARY KEY REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "words" text NOT NULL);
INSERT INTO "runs_searchentry" VALUES(2,' your 3 candle sets at 40 come to 120 due march 14 2027 pay at https pay example com i 1042 | your 3 candle sets at 40 come to 140 due march 14 2027 pay at https pay example com i 1042 | sent back ');
INSERT INTO "runs_searchentry" VALUES(1,' your 3 candle sets at 40 come to 120 due march 14 2027 pay at https pay example com i 1042 | passed ');
INSERT INTO "runs_searchentry" VALUES(3,' your 3 candle sets at 40 come to 120 due march 14 2027 pay at https pay example com i 1042 | your 3 candle sets at 40 come to 140 due march 14 2027 pay at https pay example com i 1042 | edited ');
INSERT INTO "runs_searchentry" VALUES(4,' your 3 candle sets at 40 come to 120 pay at https pay example com i 1042 | open ');
INSERT INTO "runs_searchentry" VALUES(6,' your 3 candle sets at 40 come to 120 due march 14 2027 pay at https pay example com i 1042 | audited ');
INSERT INTO "runs_searchentry" VALUES(5,' your 3 candle sets at 40 come to 140 pay at https pay example com i 1042 | in bulk ');
INSERT INTO "runs_searchentry" VALUES(8,' your 3 candle sets at 40 come to 120 due march 14 2027 pay at https pay example com i 1042 | piped ');
INSERT INTO "runs_searchentry" VALUES(7,' your 3 candle sets at 40 come to 140 due march 14 2027 pay at https pay example com i 1042 | first approval ');
INSERT INTO "runs_searchentry" VALUES(12,' express is 5 | how much is express ');
INSERT INTO "runs_searchentry" VALUES(11,' order a 5521 amount 120 reason damaged | chat | and the other one | express is 12 | ok | order a 5521 amount 40 reason damaged | order a 5521 total 250 | my candle is damaged ');
INSERT INTO "runs_searchentry" VALUES(10,' express is 12 | chat | ok | order a 5521 amount 40 reason damaged ');
INSERT INTO "runs_searchentry" VALUES(9,' order a 5521 amount 40 reason damaged | chat | order a 5521 total 250 | my candle is damaged ');
CREATE TABLE "runs_spend" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "kind" varchar(10) NOT NULL, "span" integer unsigned NOT NULL CHECK ("span" >= 0), "start" bigint NOT NULL, "calls" bigint unsigned NOT NULL CHECK ("calls" >= 0), "unpriced_calls" bigint unsigned NOT NULL CHECK ("unpriced_calls" >= 0), "nano_usd" bigint unsigned NOT NULL CHECK ("nano_usd" >= 0), "rubric_id" bigint NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "team_id" varchar(64) NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_spend" VALUES(6,'run',1536,1998336,4,0,3120000,1,NULL);
INSERT INTO "runs_spend" VALUES(7,'run',384,1998336,4,0,3120000,1,NULL);
INSERT INTO "runs_spend" VALUES(8,'run',96,1998528,4,0,3120000,1,NULL);
INSERT INTO "runs_spend" VALUES(9,'run',16,1998592,4,0,3120000,1,NULL);
INSERT INTO "runs_spend" VALUES(10,'run',4,1998592,4,0,3120000,1,NULL);
INSERT INTO "runs_spend" VALUES(11,'run',1,1998592,4,0,3120000,1,NULL);
INSERT INTO "runs_spend" VALUES(12,'desk',1536,1998336,1,0,1040000,1,NULL);
INSERT INTO "runs_spend" VALUES(13,'desk',384,1998336,1,0,1040000,1,NULL);
INSERT INTO "runs_spend" VALUES(14,'desk',96,1998528,1,0,1040000,1,NULL);
INSERT INTO "runs_spend" VALUES(15,'desk',16,1998592,1,0,1040000,1,NULL);
INSERT INTO "runs_spend" VALUES(16,'desk',4,1998592,1,0,1040000,1,NULL);
INSERT INTO "runs_spend" VALUES(17,'desk',1,1998592,1,0,1040000,1,NULL);
INSERT INTO "runs_spend" VALUES(25,'run',1536,1998336,1,0,1040000,2,NULL);
INSERT INTO "runs_spend" VALUES(26,'run',384,1998336,1,0,1040000,2,NULL);
INSERT INTO "runs_spend" VALUES(27,'run',96,1998528,1,0,1040000,2,NULL);
INSERT INTO "runs_spend" VALUES(28,'run',16,1998592,1,0,1040000,2,NULL);
INSERT INTO "runs_spend" VALUES(29,'run',4,1998592,1,0,1040000,2,NULL);
INSERT INTO "runs_spend" VALUES(30,'run',1,1998592,1,0,1040000,2,NULL);
INSERT INTO "runs_spend" VALUES(31,'pipeline',1536,1998336,1,0,520000,NULL,'default');
INSERT INTO "runs_spend" VALUES(32,'pipeline',384,1998336,1,0,520000,NULL,'default');
INSERT INTO "runs_spend" VALUES(33,'pipeline',96,1998528,1,0,520000,NULL,'default');
INSERT INTO "runs_spend" VALUES(34,'pipeline',16,1998592,1,0,520000,NULL,'default');
INSERT INTO "runs_spend" VALUES(35,'pipeline',4,1998592,1,0,520000,NULL,'default');
INSERT INTO "runs_spend" VALUES(36,'pipeline',1,1998592,1,0,520000,NULL,'default');
INSERT INTO "runs_spend" VALUES(37,'passed_on',1536,1998336,3,0,1560000,5,NULL);
INSERT INTO "runs_spend" VALUES(38,'passed_on',384,1998336,3,0,1560000,5,NULL);
INSERT INTO "runs_spend" VALUES(39,'passed_on',96,1998528,3,0,1560000,5,NULL);
INSERT INTO "runs_spend" VALUES(40,'passed_on',16,1998592,3,0,1560000,5,NULL);
INSERT INTO "runs_spend" VALUES(41,'passed_on',4,1998592,3,0,1560000,5,NULL);
INSERT INTO "runs_spend" VALUES(42,'passed_on',1,1998592,3,0,1560000,5,NULL);
INSERT INTO "runs_spend" VALUES(43,'run',1536,1998336,1,0,520000,5,NULL);
INSERT INTO "runs_spend" VALUES(44,'run',384,1998336,1,0,520000,5,NULL);
INSERT INTO "runs_spend" VALUES(45,'run',96,1998528,1,0,520000,5,NULL);
INSERT INTO "runs_spend" VALUES(46,'run',16,1998592,1,0,520000,5,NULL);
INSERT INTO "runs_spend" VALUES(47,'run',4,1998592,1,0,520000,5,NULL);
INSERT INTO "runs_spend" VALUES(48,'run',1,1998592,1,0,520000,5,NULL);
INSERT INTO "runs_spend" VALUES(49,'run',1536,1998336,1,0,550000,6,NULL);
INSERT INTO "runs_spend" VALUES(50,'run',384,1998336,1,0,550000,6,NULL);
INSERT INTO "runs_spend" VALUES(51,'run',96,1998528,1,0,550000,6,NULL);
INSERT INTO "runs_spend" VALUES(52,'run',16,1998592,1,0,550000,6,NULL);
INSERT INTO "runs_spend" VALUES(53,'run',4,1998592,1,0,550000,6,NULL);
INSERT INTO "runs_spend" VALUES(54,'run',1,1998592,1,0,550000,6,NULL);
CREATE TABLE "runs_tag" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(100) NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_tag" VALUES(1,'web',1);
INSERT INTO "runs_tag" VALUES(2,'web',2);
INSERT INTO "runs_tag" VALUES(3,'web',3);
INSERT INTO "runs_tag" VALUES(4,'web',4);
INSERT INTO "runs_tag" VALUES(5,'flood',5);
INSERT INTO "runs_tag" VALUES(6,'web',6);
INSERT INTO "runs_tag" VALUES(7,'web',7);
CREATE TABLE "runs_totalshare" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "criterion" varchar(64) NOT NULL, "key" varchar(64) NOT NULL, "whole" bigint unsigned NOT NULL CHECK ("whole" >= 0), "billionths" integer unsigned NOT NULL CHECK ("billionths" >= 0), "at" datetime NOT NULL, "observed" bool NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "runs_totalshare" VALUES(1,'within_total','9bdef21b99e51d1c6c6d831ae0cde2b15513797ccca20847708c2471d71d0790',40,0,'2026-12-31 16:13:31.728165',0,4,9);
CREATE TABLE "runs_waitingcaller" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "caller" char(32) NOT NULL, "gives_up_at" datetime NULL, "lapses_at" datetime NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "studio_answer" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "question" varchar(64) NOT NULL, "said" text NOT NULL, "at" datetime NOT NULL, "case_id" bigint NOT NULL REFERENCES "studio_case" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_answer_per_question" UNIQUE ("case_id", "question"));
CREATE TABLE "studio_case" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL, "reference" varchar(200) NULL, "input" text NOT NULL, "draft" text NOT NULL, "today" date NOT NULL, "model_written" text NOT NULL, "should_fail" text NOT NULL, "should_pass" text NOT NULL, "sample" bool NOT NULL, "run_id" bigint NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "about" varchar(200) NULL, "is_interim" bool NOT NULL, "needs_json" bool NOT NULL, "should_hold" bool NULL);
CREATE TABLE "studio_change" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "criteria" text NOT NULL, "accepted" bool NULL, "review" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "trial_id" bigint NOT NULL REFERENCES "studio_trial" ("id") DEFERRABLE INITIALLY DEFERRED, "passes" bool NULL);
CREATE TABLE "studio_logs" ("trial_id" bigint NOT NULL PRIMARY KEY REFERENCES "studio_trial" ("id") DEFERRABLE INITIALLY DEFERRED, "content" BLOB NOT NULL);
CREATE TABLE "studio_rubricdraft" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(64) NOT NULL, "source" text NULL, "based_on" integer unsigned NOT NULL CHECK ("based_on" >= 0), "sample_input" text NOT NULL, "sample_draft" text NOT NULL, "revision" integer unsigned NOT NULL CHECK ("revision" >= 0), "window" varchar(32) NOT NULL, "updated_at" datetime NOT NULL, "author_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED, "copied" text NOT NULL, "team_id" varchar(64) NOT NULL REFERENCES "core_team" ("slug") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_draft_per_admin" UNIQUE ("slug", "author_id"));
CREATE TABLE "studio_trial" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "status" varchar(10) NOT NULL, "updated_at" datetime NOT NULL, "not_before" datetime NOT NULL, "fence" integer unsigned NOT NULL CHECK ("fence" >= 0), "takeovers" integer unsigned NOT NULL CHECK ("takeovers" >= 0), "slug" varchar(64) NOT NULL, "kind" varchar(10) NOT NULL, "source" text NOT NULL, "given" text NOT NULL, "created_at" datetime NOT NULL, "total" integer unsigned NOT NULL CHECK ("total" >= 0), "done" integer unsigned NOT NULL CHECK ("done" >= 0), "cursor" bigint NOT NULL, "result" text NOT NULL, "calls" integer unsigned NOT NULL CHECK ("calls" >= 0), "cost_usd" decimal NULL, "failures" integer unsigned NOT NULL CHECK ("failures" >= 0), "trouble" text NOT NULL, "by_id" bigint NOT NULL REFERENCES "core_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "studio_trial_learned_from" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "trial_id" bigint NOT NULL REFERENCES "studio_trial" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "trends_alert" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "criterion" varchar(64) NOT NULL, "baseline" real NOT NULL, "began_at" datetime NOT NULL, "raised_at" datetime NOT NULL, "closed_at" datetime NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "closed_as" varchar(12) NOT NULL, "lasted_until" datetime NULL, "baseline_from" date NULL, "baseline_to" date NULL, "is_new_work" bool NOT NULL, "kind" varchar(14) NOT NULL, "trait" varchar(210) NOT NULL);
CREATE TABLE "trends_entry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "writer" varchar(200) NOT NULL, "judge" varchar(200) NOT NULL, "counts" text NOT NULL, "at" datetime NOT NULL, "tags" text NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "unwatched" bool NOT NULL, "tool" varchar(200) NOT NULL);
INSERT INTO "trends_entry" VALUES(1,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1560000, "cost_in:1": 1560000, "first_draft_cost": 520000, "written_cost": 1560000, "loop_cost": 1560000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "written": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 2360}','2026-12-31 16:13:17.050246','["web"]',1,1,0,'');
INSERT INTO "trends_entry" VALUES(2,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1}','2026-12-31 16:13:17.192992','["web"]',1,2,0,'');
INSERT INTO "trends_entry" VALUES(3,1,'','','{"arrived": 1}','2026-12-31 16:13:17.192992','["web"]',1,2,0,'');
INSERT INTO "trends_entry" VALUES(4,1,'','','{"closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 99, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','2026-12-31 16:13:17.299035','["web"]',1,2,0,'');
INSERT INTO "trends_entry" VALUES(5,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1560000, "cost_in:1": 1560000, "first_draft_cost": 520000, "written_cost": 1560000, "loop_cost": 1560000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "written": 1, "looped": 1, "stop:passed": 1, "finished": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 347}','2026-12-31 16:13:17.429883','["web"]',1,2,0,'');
INSERT INTO "trends_entry" VALUES(6,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "released": 1, "release_ms": 151}','2026-12-31 16:13:19.012586','["web"]',1,3,0,'');
INSERT INTO "trends_entry" VALUES(7,1,'','claude-opus-5-6','{"arrived": 1}','2026-12-31 16:13:19.012586','["web"]',1,3,0,'');
INSERT INTO "trends_entry" VALUES(8,1,'','claude-opus-5-6','{"closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 118, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','2026-12-31 16:13:19.138691','["web"]',1,3,0,'');
INSERT INTO "trends_entry" VALUES(9,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1}','2026-12-31 16:13:20.749781','["web"]',1,4,0,'');
INSERT INTO "trends_entry" VALUES(10,1,'','','{"arrived": 1}','2026-12-31 16:13:20.749781','["web"]',1,4,0,'');
INSERT INTO "trends_entry" VALUES(11,1,'','','{"fell_due": 1}','2026-12-31 20:13:20.747023','["web"]',1,4,0,'');
INSERT INTO "trends_entry" VALUES(12,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1}','2026-12-31 16:13:22.474329','["flood"]',1,5,0,'');
INSERT INTO "trends_entry" VALUES(13,1,'','','{"arrived": 1}','2026-12-31 16:13:22.474329','["flood"]',1,5,0,'');
INSERT INTO "trends_entry" VALUES(14,1,'','','{"closed": 1, "decided": 1, "decision:reject": 1, "wait_ms": 1567, "reject:Duplicate": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','2026-12-31 16:13:24.062310','["flood"]',1,5,0,'');
INSERT INTO "trends_entry" VALUES(20,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 115}','2026-12-31 16:13:24.209688','["web"]',2,6,0,'');
INSERT INTO "trends_entry" VALUES(21,1,'','claude-opus-5-6','{"arrived": 1}','2026-12-31 16:13:24.213078','["web"]',2,6,0,'');
INSERT INTO "trends_entry" VALUES(22,1,'','claude-opus-5-6','{"closed": 1, "handled": 1, "handled_by:2": 1}','2026-12-31 16:13:24.332889','["web"]',2,6,0,'');
INSERT INTO "trends_entry" VALUES(23,1,'','claude-opus-5-6','{"arrived": 1}','2026-12-31 16:13:24.343498','["web"]',2,6,0,'');
INSERT INTO "trends_entry" VALUES(24,1,'','claude-opus-5-6','{"closed": 1, "handled": 1, "handled_by:1": 1, "changed_by:1": 1, "judge_texts:tone": 1, "judge_differ:tone": 1, "judge_pairs:tone": 2, "judge_alike:tone": 1, "judge_first_yes:tone": 2, "judge_second_yes:tone": 1, "people_texts:tone": 1, "people_differ:tone": 1, "people_pairs:tone": 2, "people_first_yes:tone": 1, "people_second_yes:tone": 1, "audited": 1, "escaped": 1}','2026-12-31 16:13:25.971028','["web"]',2,6,0,'');
INSERT INTO "trends_entry" VALUES(25,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1}','2026-12-31 16:13:27.705525','["web"]',3,7,0,'');
INSERT INTO "trends_entry" VALUES(26,1,'','','{"arrived": 1}','2026-12-31 16:13:27.705525','["web"]',3,7,0,'');
INSERT INTO "trends_entry" VALUES(27,1,'','','{"closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 77, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','2026-12-31 16:13:27.788962','["web"]',3,7,0,'');
INSERT INTO "trends_entry" VALUES(28,1,'','','{"arrived": 1}','2026-12-31 16:13:27.793644','["web"]',3,7,0,'');
INSERT INTO "trends_entry" VALUES(29,1,'','','{"fell_due": 1}','2026-12-31 20:13:27.698404','["web"]',3,7,0,'');
INSERT INTO "trends_entry" VALUES(30,1,'','','{"runs": 1, "priced": 1, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 91}','2026-12-31 16:13:27.714034','[]',3,8,0,'');
INSERT INTO "trends_entry" VALUES(31,1,'','','{"runs": 1, "priced": 1, "priced_released": 1, "verdict:within_total": 1, "verdict:_schema": 1, "looped": 1, "stop:passed": 1, "finished": 1, "tool_calls": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 135}','2026-12-31 16:13:31.726779','[]',4,9,0,'refund');
INSERT INTO "trends_entry" VALUES(32,1,'claude-sonnet-5-6','','{"runs": 1, "priced": 1, "cost": 520000, "cost_in:1": 520000, "first_draft_cost": 520000, "written_cost": 520000, "loop_cost": 520000, "priced_released": 1, "verdict:amounts": 1, "verdict:topic": 1, "verdict:voucher": 1, "written": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 95}','2026-12-31 16:13:31.848951','[]',5,10,0,'');
INSERT INTO "trends_entry" VALUES(33,1,'','','{"runs": 1, "priced": 1, "verdict:within_total": 1, "verdict:_schema": 1, "looped": 1, "stop:passed": 1, "finished": 1, "escalated": 1, "tool_calls": 1, "enforced": 1, "for_release": 1, "reached:1": 1, "passed_in:1": 1}','2026-12-31 16:13:31.938379','[]',4,11,0,'refund');
INSERT INTO "trends_entry" VALUES(34,1,'','','{"arrived": 1}','2026-12-31 16:13:31.938379','[]',4,11,0,'refund');
INSERT INTO "trends_entry" VALUES(35,1,'','','{"fell_due": 1}','2026-12-31 16:43:31.925815','[]',4,11,0,'refund');
INSERT INTO "trends_entry" VALUES(36,1,'openai:gpt-4o','','{"runs": 1, "priced": 1, "cost": 550000, "verdict:amounts": 1, "failed_first:amounts": 1, "verdict:topic": 1, "verdict:voucher": 1, "written": 1, "observed": 1, "would_stop": 1, "would_repair": 1}','2026-12-31 16:13:32.300382','[]',6,12,0,'');
CREATE TABLE "trends_rollup" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "writer" varchar(200) NOT NULL, "judge" varchar(200) NOT NULL, "counts" text NOT NULL, "tag" varchar(100) NOT NULL, "span" integer unsigned NOT NULL CHECK ("span" >= 0), "start" bigint NOT NULL, "rubric_id" bigint NOT NULL REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "tool" varchar(200) NOT NULL, CONSTRAINT "one_rollup_per_block" UNIQUE ("rubric_id", "tag", "span", "start", "version", "writer", "judge", "tool"));
INSERT INTO "trends_rollup" VALUES(1,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "priced": 2, "cost": 3120000, "cost_in:1": 3120000, "first_draft_cost": 1040000, "written_cost": 3120000, "loop_cost": 3120000, "priced_released": 2, "verdict:total": 2, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "written": 2, "looped": 2, "stop:passed": 2, "finished": 2, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 2, "release_ms": 2707}','',1536,1998336,1,'');
INSERT INTO "trends_rollup" VALUES(2,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "priced": 2, "cost": 3120000, "cost_in:1": 3120000, "first_draft_cost": 1040000, "written_cost": 3120000, "loop_cost": 3120000, "priced_released": 2, "verdict:total": 2, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "written": 2, "looped": 2, "stop:passed": 2, "finished": 2, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 2, "release_ms": 2707}','',384,1998336,1,'');
INSERT INTO "trends_rollup" VALUES(3,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "priced": 2, "cost": 3120000, "cost_in:1": 3120000, "first_draft_cost": 1040000, "written_cost": 3120000, "loop_cost": 3120000, "priced_released": 2, "verdict:total": 2, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "written": 2, "looped": 2, "stop:passed": 2, "finished": 2, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 2, "release_ms": 2707}','',96,1998528,1,'');
INSERT INTO "trends_rollup" VALUES(4,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "priced": 2, "cost": 3120000, "cost_in:1": 3120000, "first_draft_cost": 1040000, "written_cost": 3120000, "loop_cost": 3120000, "priced_released": 2, "verdict:total": 2, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "written": 2, "looped": 2, "stop:passed": 2, "finished": 2, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 2, "release_ms": 2707}','',16,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(5,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "priced": 2, "cost": 3120000, "cost_in:1": 3120000, "first_draft_cost": 1040000, "written_cost": 3120000, "loop_cost": 3120000, "priced_released": 2, "verdict:total": 2, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "written": 2, "looped": 2, "stop:passed": 2, "finished": 2, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 2, "release_ms": 2707}','',4,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(6,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "priced": 2, "cost": 3120000, "cost_in:1": 3120000, "first_draft_cost": 1040000, "written_cost": 3120000, "loop_cost": 3120000, "priced_released": 2, "verdict:total": 2, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "written": 2, "looped": 2, "stop:passed": 2, "finished": 2, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 2, "release_ms": 2707}','',1,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(7,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "priced": 2, "cost": 3120000, "cost_in:1": 3120000, "first_draft_cost": 1040000, "written_cost": 3120000, "loop_cost": 3120000, "priced_released": 2, "verdict:total": 2, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "written": 2, "looped": 2, "stop:passed": 2, "finished": 2, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 2, "release_ms": 2707}','web',1536,1998336,1,'');
INSERT INTO "trends_rollup" VALUES(8,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "priced": 2, "cost": 3120000, "cost_in:1": 3120000, "first_draft_cost": 1040000, "written_cost": 3120000, "loop_cost": 3120000, "priced_released": 2, "verdict:total": 2, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "written": 2, "looped": 2, "stop:passed": 2, "finished": 2, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 2, "release_ms": 2707}','web',384,1998336,1,'');
INSERT INTO "trends_rollup" VALUES(9,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "priced": 2, "cost": 3120000, "cost_in:1": 3120000, "first_draft_cost": 1040000, "written_cost": 3120000, "loop_cost": 3120000, "priced_released": 2, "verdict:total": 2, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "written": 2, "looped": 2, "stop:passed": 2, "finished": 2, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 2, "release_ms": 2707}','web',96,1998528,1,'');
INSERT INTO "trends_rollup" VALUES(10,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "priced": 2, "cost": 3120000, "cost_in:1": 3120000, "first_draft_cost": 1040000, "written_cost": 3120000, "loop_cost": 3120000, "priced_released": 2, "verdict:total": 2, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "written": 2, "looped": 2, "stop:passed": 2, "finished": 2, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 2, "release_ms": 2707}','web',16,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(11,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "priced": 2, "cost": 3120000, "cost_in:1": 3120000, "first_draft_cost": 1040000, "written_cost": 3120000, "loop_cost": 3120000, "priced_released": 2, "verdict:total": 2, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "written": 2, "looped": 2, "stop:passed": 2, "finished": 2, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 2, "release_ms": 2707}','web',4,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(12,1,'claude-sonnet-5-6','claude-opus-5-6','{"runs": 2, "priced": 2, "cost": 3120000, "cost_in:1": 3120000, "first_draft_cost": 1040000, "written_cost": 3120000, "loop_cost": 3120000, "priced_released": 2, "verdict:total": 2, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "verdict:tone": 2, "written": 2, "looped": 2, "stop:passed": 2, "finished": 2, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 2, "release_ms": 2707}','web',1,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(25,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "released": 1, "release_ms": 151, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 118, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','',1536,1998336,1,'');
INSERT INTO "trends_rollup" VALUES(26,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "released": 1, "release_ms": 151, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 118, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','',384,1998336,1,'');
INSERT INTO "trends_rollup" VALUES(27,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "released": 1, "release_ms": 151, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 118, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','',96,1998528,1,'');
INSERT INTO "trends_rollup" VALUES(28,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "released": 1, "release_ms": 151, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 118, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','',16,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(29,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "released": 1, "release_ms": 151, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 118, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','',4,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(30,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "released": 1, "release_ms": 151, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 118, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','',1,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(31,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "released": 1, "release_ms": 151, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 118, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',1536,1998336,1,'');
INSERT INTO "trends_rollup" VALUES(32,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "released": 1, "release_ms": 151, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 118, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',384,1998336,1,'');
INSERT INTO "trends_rollup" VALUES(33,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "released": 1, "release_ms": 151, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 118, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',96,1998528,1,'');
INSERT INTO "trends_rollup" VALUES(34,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "released": 1, "release_ms": 151, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 118, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',16,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(35,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "released": 1, "release_ms": 151, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 118, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',4,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(36,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "released": 1, "release_ms": 151, "arrived": 1, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 118, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',1,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(43,1,'','','{"runs": 2, "priced": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 2, "verdict:no_discount": 2, "looped": 2, "stop:max_rounds": 2, "finished": 2, "escalated": 2, "enforced": 2, "stopped": 2, "for_release": 2, "reached:1": 2, "arrived": 2, "fell_due": 1, "failed_first:total": 1, "open:total": 1, "closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 99, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',1536,1998336,1,'');
INSERT INTO "trends_rollup" VALUES(44,1,'','','{"runs": 2, "priced": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 2, "verdict:no_discount": 2, "looped": 2, "stop:max_rounds": 2, "finished": 2, "escalated": 2, "enforced": 2, "stopped": 2, "for_release": 2, "reached:1": 2, "arrived": 2, "fell_due": 1, "failed_first:total": 1, "open:total": 1, "closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 99, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',384,1998336,1,'');
INSERT INTO "trends_rollup" VALUES(45,1,'','','{"runs": 2, "priced": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 2, "verdict:no_discount": 2, "looped": 2, "stop:max_rounds": 2, "finished": 2, "escalated": 2, "enforced": 2, "stopped": 2, "for_release": 2, "reached:1": 2, "arrived": 2, "fell_due": 1, "failed_first:total": 1, "open:total": 1, "closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 99, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',96,1998528,1,'');
INSERT INTO "trends_rollup" VALUES(46,1,'','','{"runs": 2, "priced": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 2, "verdict:no_discount": 2, "looped": 2, "stop:max_rounds": 2, "finished": 2, "escalated": 2, "enforced": 2, "stopped": 2, "for_release": 2, "reached:1": 2, "arrived": 2, "failed_first:total": 1, "open:total": 1, "closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 99, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',16,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(47,1,'','','{"runs": 2, "priced": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 2, "verdict:no_discount": 2, "looped": 2, "stop:max_rounds": 2, "finished": 2, "escalated": 2, "enforced": 2, "stopped": 2, "for_release": 2, "reached:1": 2, "arrived": 2, "failed_first:total": 1, "open:total": 1, "closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 99, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',4,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(48,1,'','','{"runs": 2, "priced": 2, "verdict:total": 2, "verdict:due_date": 2, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 2, "verdict:no_discount": 2, "looped": 2, "stop:max_rounds": 2, "finished": 2, "escalated": 2, "enforced": 2, "stopped": 2, "for_release": 2, "reached:1": 2, "arrived": 2, "failed_first:total": 1, "open:total": 1, "closed": 1, "decided": 1, "decision:send_back": 1, "wait_ms": 99, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',1,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(49,1,'','','{"fell_due": 1}','',16,1998608,1,'');
INSERT INTO "trends_rollup" VALUES(50,1,'','','{"fell_due": 1}','',4,1998608,1,'');
INSERT INTO "trends_rollup" VALUES(51,1,'','','{"fell_due": 1}','',1,1998608,1,'');
INSERT INTO "trends_rollup" VALUES(52,1,'','','{"fell_due": 1}','web',16,1998608,1,'');
INSERT INTO "trends_rollup" VALUES(53,1,'','','{"fell_due": 1}','web',4,1998608,1,'');
INSERT INTO "trends_rollup" VALUES(54,1,'','','{"fell_due": 1}','web',1,1998608,1,'');
INSERT INTO "trends_rollup" VALUES(55,1,'','','{"runs": 3, "priced": 3, "verdict:total": 3, "failed_first:total": 2, "open:total": 2, "verdict:due_date": 3, "failed_first:due_date": 2, "open:due_date": 2, "verdict:pay_link": 3, "verdict:no_discount": 3, "looped": 3, "stop:max_rounds": 3, "finished": 3, "escalated": 3, "enforced": 3, "stopped": 3, "for_release": 3, "reached:1": 3, "arrived": 3, "closed": 2, "decided": 2, "decision:reject": 1, "wait_ms": 1666, "reject:Duplicate": 1, "handled": 2, "handled_by:2": 2, "changed_by:2": 2, "fell_due": 1, "decision:send_back": 1}','',1536,1998336,1,'');
INSERT INTO "trends_rollup" VALUES(56,1,'','','{"runs": 3, "priced": 3, "verdict:total": 3, "failed_first:total": 2, "open:total": 2, "verdict:due_date": 3, "failed_first:due_date": 2, "open:due_date": 2, "verdict:pay_link": 3, "verdict:no_discount": 3, "looped": 3, "stop:max_rounds": 3, "finished": 3, "escalated": 3, "enforced": 3, "stopped": 3, "for_release": 3, "reached:1": 3, "arrived": 3, "closed": 2, "decided": 2, "decision:reject": 1, "wait_ms": 1666, "reject:Duplicate": 1, "handled": 2, "handled_by:2": 2, "changed_by:2": 2, "fell_due": 1, "decision:send_back": 1}','',384,1998336,1,'');
INSERT INTO "trends_rollup" VALUES(57,1,'','','{"runs": 3, "priced": 3, "verdict:total": 3, "failed_first:total": 2, "open:total": 2, "verdict:due_date": 3, "failed_first:due_date": 2, "open:due_date": 2, "verdict:pay_link": 3, "verdict:no_discount": 3, "looped": 3, "stop:max_rounds": 3, "finished": 3, "escalated": 3, "enforced": 3, "stopped": 3, "for_release": 3, "reached:1": 3, "arrived": 3, "closed": 2, "decided": 2, "decision:reject": 1, "wait_ms": 1666, "reject:Duplicate": 1, "handled": 2, "handled_by:2": 2, "changed_by:2": 2, "fell_due": 1, "decision:send_back": 1}','',96,1998528,1,'');
INSERT INTO "trends_rollup" VALUES(58,1,'','','{"runs": 3, "priced": 3, "verdict:total": 3, "failed_first:total": 2, "open:total": 2, "verdict:due_date": 3, "failed_first:due_date": 2, "open:due_date": 2, "verdict:pay_link": 3, "verdict:no_discount": 3, "looped": 3, "stop:max_rounds": 3, "finished": 3, "escalated": 3, "enforced": 3, "stopped": 3, "for_release": 3, "reached:1": 3, "arrived": 3, "closed": 2, "decided": 2, "decision:reject": 1, "wait_ms": 1666, "reject:Duplicate": 1, "handled": 2, "handled_by:2": 2, "changed_by:2": 2, "decision:send_back": 1}','',16,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(59,1,'','','{"runs": 3, "priced": 3, "verdict:total": 3, "failed_first:total": 2, "open:total": 2, "verdict:due_date": 3, "failed_first:due_date": 2, "open:due_date": 2, "verdict:pay_link": 3, "verdict:no_discount": 3, "looped": 3, "stop:max_rounds": 3, "finished": 3, "escalated": 3, "enforced": 3, "stopped": 3, "for_release": 3, "reached:1": 3, "arrived": 3, "closed": 2, "decided": 2, "decision:reject": 1, "wait_ms": 1666, "reject:Duplicate": 1, "handled": 2, "handled_by:2": 2, "changed_by:2": 2, "decision:send_back": 1}','',4,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(60,1,'','','{"runs": 3, "priced": 3, "verdict:total": 3, "failed_first:total": 2, "open:total": 2, "verdict:due_date": 3, "failed_first:due_date": 2, "open:due_date": 2, "verdict:pay_link": 3, "verdict:no_discount": 3, "looped": 3, "stop:max_rounds": 3, "finished": 3, "escalated": 3, "enforced": 3, "stopped": 3, "for_release": 3, "reached:1": 3, "arrived": 3, "closed": 2, "decided": 2, "decision:reject": 1, "wait_ms": 1666, "reject:Duplicate": 1, "handled": 2, "handled_by:2": 2, "changed_by:2": 2, "decision:send_back": 1}','',1,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(61,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "arrived": 1, "closed": 1, "decided": 1, "decision:reject": 1, "wait_ms": 1567, "reject:Duplicate": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','flood',1536,1998336,1,'');
INSERT INTO "trends_rollup" VALUES(62,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "arrived": 1, "closed": 1, "decided": 1, "decision:reject": 1, "wait_ms": 1567, "reject:Duplicate": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','flood',384,1998336,1,'');
INSERT INTO "trends_rollup" VALUES(63,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "arrived": 1, "closed": 1, "decided": 1, "decision:reject": 1, "wait_ms": 1567, "reject:Duplicate": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','flood',96,1998528,1,'');
INSERT INTO "trends_rollup" VALUES(64,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "arrived": 1, "closed": 1, "decided": 1, "decision:reject": 1, "wait_ms": 1567, "reject:Duplicate": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','flood',16,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(65,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "arrived": 1, "closed": 1, "decided": 1, "decision:reject": 1, "wait_ms": 1567, "reject:Duplicate": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','flood',4,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(66,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "failed_first:due_date": 1, "open:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "arrived": 1, "closed": 1, "decided": 1, "decision:reject": 1, "wait_ms": 1567, "reject:Duplicate": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','flood',1,1998592,1,'');
INSERT INTO "trends_rollup" VALUES(85,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 115, "arrived": 2, "closed": 2, "handled": 2, "handled_by:2": 1, "handled_by:1": 1, "changed_by:1": 1, "judge_texts:tone": 1, "judge_differ:tone": 1, "judge_pairs:tone": 2, "judge_alike:tone": 1, "judge_first_yes:tone": 2, "judge_second_yes:tone": 1, "people_texts:tone": 1, "people_differ:tone": 1, "people_pairs:tone": 2, "people_first_yes:tone": 1, "people_second_yes:tone": 1, "audited": 1, "escaped": 1}','',1536,1998336,2,'');
INSERT INTO "trends_rollup" VALUES(86,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 115, "arrived": 2, "closed": 2, "handled": 2, "handled_by:2": 1, "handled_by:1": 1, "changed_by:1": 1, "judge_texts:tone": 1, "judge_differ:tone": 1, "judge_pairs:tone": 2, "judge_alike:tone": 1, "judge_first_yes:tone": 2, "judge_second_yes:tone": 1, "people_texts:tone": 1, "people_differ:tone": 1, "people_pairs:tone": 2, "people_first_yes:tone": 1, "people_second_yes:tone": 1, "audited": 1, "escaped": 1}','',384,1998336,2,'');
INSERT INTO "trends_rollup" VALUES(87,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 115, "arrived": 2, "closed": 2, "handled": 2, "handled_by:2": 1, "handled_by:1": 1, "changed_by:1": 1, "judge_texts:tone": 1, "judge_differ:tone": 1, "judge_pairs:tone": 2, "judge_alike:tone": 1, "judge_first_yes:tone": 2, "judge_second_yes:tone": 1, "people_texts:tone": 1, "people_differ:tone": 1, "people_pairs:tone": 2, "people_first_yes:tone": 1, "people_second_yes:tone": 1, "audited": 1, "escaped": 1}','',96,1998528,2,'');
INSERT INTO "trends_rollup" VALUES(88,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 115, "arrived": 2, "closed": 2, "handled": 2, "handled_by:2": 1, "handled_by:1": 1, "changed_by:1": 1, "judge_texts:tone": 1, "judge_differ:tone": 1, "judge_pairs:tone": 2, "judge_alike:tone": 1, "judge_first_yes:tone": 2, "judge_second_yes:tone": 1, "people_texts:tone": 1, "people_differ:tone": 1, "people_pairs:tone": 2, "people_first_yes:tone": 1, "people_second_yes:tone": 1, "audited": 1, "escaped": 1}','',16,1998592,2,'');
INSERT INTO "trends_rollup" VALUES(89,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 115, "arrived": 2, "closed": 2, "handled": 2, "handled_by:2": 1, "handled_by:1": 1, "changed_by:1": 1, "judge_texts:tone": 1, "judge_differ:tone": 1, "judge_pairs:tone": 2, "judge_alike:tone": 1, "judge_first_yes:tone": 2, "judge_second_yes:tone": 1, "people_texts:tone": 1, "people_differ:tone": 1, "people_pairs:tone": 2, "people_first_yes:tone": 1, "people_second_yes:tone": 1, "audited": 1, "escaped": 1}','',4,1998592,2,'');
INSERT INTO "trends_rollup" VALUES(90,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 115, "arrived": 2, "closed": 2, "handled": 2, "handled_by:2": 1, "handled_by:1": 1, "changed_by:1": 1, "judge_texts:tone": 1, "judge_differ:tone": 1, "judge_pairs:tone": 2, "judge_alike:tone": 1, "judge_first_yes:tone": 2, "judge_second_yes:tone": 1, "people_texts:tone": 1, "people_differ:tone": 1, "people_pairs:tone": 2, "people_first_yes:tone": 1, "people_second_yes:tone": 1, "audited": 1, "escaped": 1}','',1,1998592,2,'');
INSERT INTO "trends_rollup" VALUES(91,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 115, "arrived": 2, "closed": 2, "handled": 2, "handled_by:2": 1, "handled_by:1": 1, "changed_by:1": 1, "judge_texts:tone": 1, "judge_differ:tone": 1, "judge_pairs:tone": 2, "judge_alike:tone": 1, "judge_first_yes:tone": 2, "judge_second_yes:tone": 1, "people_texts:tone": 1, "people_differ:tone": 1, "people_pairs:tone": 2, "people_first_yes:tone": 1, "people_second_yes:tone": 1, "audited": 1, "escaped": 1}','web',1536,1998336,2,'');
INSERT INTO "trends_rollup" VALUES(92,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 115, "arrived": 2, "closed": 2, "handled": 2, "handled_by:2": 1, "handled_by:1": 1, "changed_by:1": 1, "judge_texts:tone": 1, "judge_differ:tone": 1, "judge_pairs:tone": 2, "judge_alike:tone": 1, "judge_first_yes:tone": 2, "judge_second_yes:tone": 1, "people_texts:tone": 1, "people_differ:tone": 1, "people_pairs:tone": 2, "people_first_yes:tone": 1, "people_second_yes:tone": 1, "audited": 1, "escaped": 1}','web',384,1998336,2,'');
INSERT INTO "trends_rollup" VALUES(93,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 115, "arrived": 2, "closed": 2, "handled": 2, "handled_by:2": 1, "handled_by:1": 1, "changed_by:1": 1, "judge_texts:tone": 1, "judge_differ:tone": 1, "judge_pairs:tone": 2, "judge_alike:tone": 1, "judge_first_yes:tone": 2, "judge_second_yes:tone": 1, "people_texts:tone": 1, "people_differ:tone": 1, "people_pairs:tone": 2, "people_first_yes:tone": 1, "people_second_yes:tone": 1, "audited": 1, "escaped": 1}','web',96,1998528,2,'');
INSERT INTO "trends_rollup" VALUES(94,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 115, "arrived": 2, "closed": 2, "handled": 2, "handled_by:2": 1, "handled_by:1": 1, "changed_by:1": 1, "judge_texts:tone": 1, "judge_differ:tone": 1, "judge_pairs:tone": 2, "judge_alike:tone": 1, "judge_first_yes:tone": 2, "judge_second_yes:tone": 1, "people_texts:tone": 1, "people_differ:tone": 1, "people_pairs:tone": 2, "people_first_yes:tone": 1, "people_second_yes:tone": 1, "audited": 1, "escaped": 1}','web',16,1998592,2,'');
INSERT INTO "trends_rollup" VALUES(95,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 115, "arrived": 2, "closed": 2, "handled": 2, "handled_by:2": 1, "handled_by:1": 1, "changed_by:1": 1, "judge_texts:tone": 1, "judge_differ:tone": 1, "judge_pairs:tone": 2, "judge_alike:tone": 1, "judge_first_yes:tone": 2, "judge_second_yes:tone": 1, "people_texts:tone": 1, "people_differ:tone": 1, "people_pairs:tone": 2, "people_first_yes:tone": 1, "people_second_yes:tone": 1, "audited": 1, "escaped": 1}','web',4,1998592,2,'');
INSERT INTO "trends_rollup" VALUES(96,1,'','claude-opus-5-6','{"runs": 1, "priced": 1, "cost": 1040000, "cost_in:1": 1040000, "loop_cost": 1040000, "priced_released": 1, "verdict:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "verdict:tone": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 115, "arrived": 2, "closed": 2, "handled": 2, "handled_by:2": 1, "handled_by:1": 1, "changed_by:1": 1, "judge_texts:tone": 1, "judge_differ:tone": 1, "judge_pairs:tone": 2, "judge_alike:tone": 1, "judge_first_yes:tone": 2, "judge_second_yes:tone": 1, "people_texts:tone": 1, "people_differ:tone": 1, "people_pairs:tone": 2, "people_first_yes:tone": 1, "people_second_yes:tone": 1, "audited": 1, "escaped": 1}','web',1,1998592,2,'');
INSERT INTO "trends_rollup" VALUES(97,1,'','claude-opus-5-6','{}','',16,1998608,2,'');
INSERT INTO "trends_rollup" VALUES(98,1,'','claude-opus-5-6','{}','',4,1998608,2,'');
INSERT INTO "trends_rollup" VALUES(99,1,'','claude-opus-5-6','{}','',1,1998608,2,'');
INSERT INTO "trends_rollup" VALUES(100,1,'','claude-opus-5-6','{}','web',16,1998608,2,'');
INSERT INTO "trends_rollup" VALUES(101,1,'','claude-opus-5-6','{}','web',4,1998608,2,'');
INSERT INTO "trends_rollup" VALUES(102,1,'','claude-opus-5-6','{}','web',1,1998608,2,'');
INSERT INTO "trends_rollup" VALUES(103,1,'','','{"runs": 2, "priced": 2, "verdict:total": 2, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "looped": 2, "stop:max_rounds": 1, "finished": 2, "escalated": 1, "enforced": 2, "stopped": 1, "for_release": 2, "reached:1": 2, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 77, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1, "priced_released": 1, "stop:passed": 1, "unaided": 1, "passed_in:1": 1, "released": 1, "release_ms": 91, "fell_due": 1}','',1536,1998336,3,'');
INSERT INTO "trends_rollup" VALUES(104,1,'','','{"runs": 2, "priced": 2, "verdict:total": 2, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "looped": 2, "stop:max_rounds": 1, "finished": 2, "escalated": 1, "enforced": 2, "stopped": 1, "for_release": 2, "reached:1": 2, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 77, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1, "priced_released": 1, "stop:passed": 1, "unaided": 1, "passed_in:1": 1, "released": 1, "release_ms": 91, "fell_due": 1}','',384,1998336,3,'');
INSERT INTO "trends_rollup" VALUES(105,1,'','','{"runs": 2, "priced": 2, "verdict:total": 2, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "looped": 2, "stop:max_rounds": 1, "finished": 2, "escalated": 1, "enforced": 2, "stopped": 1, "for_release": 2, "reached:1": 2, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 77, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1, "priced_released": 1, "stop:passed": 1, "unaided": 1, "passed_in:1": 1, "released": 1, "release_ms": 91, "fell_due": 1}','',96,1998528,3,'');
INSERT INTO "trends_rollup" VALUES(106,1,'','','{"runs": 2, "priced": 2, "verdict:total": 2, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "looped": 2, "stop:max_rounds": 1, "finished": 2, "escalated": 1, "enforced": 2, "stopped": 1, "for_release": 2, "reached:1": 2, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 77, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1, "priced_released": 1, "stop:passed": 1, "unaided": 1, "passed_in:1": 1, "released": 1, "release_ms": 91}','',16,1998592,3,'');
INSERT INTO "trends_rollup" VALUES(107,1,'','','{"runs": 2, "priced": 2, "verdict:total": 2, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "looped": 2, "stop:max_rounds": 1, "finished": 2, "escalated": 1, "enforced": 2, "stopped": 1, "for_release": 2, "reached:1": 2, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 77, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1, "priced_released": 1, "stop:passed": 1, "unaided": 1, "passed_in:1": 1, "released": 1, "release_ms": 91}','',4,1998592,3,'');
INSERT INTO "trends_rollup" VALUES(108,1,'','','{"runs": 2, "priced": 2, "verdict:total": 2, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 2, "verdict:pay_link": 2, "verdict:no_discount": 2, "looped": 2, "stop:max_rounds": 1, "finished": 2, "escalated": 1, "enforced": 2, "stopped": 1, "for_release": 2, "reached:1": 2, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 77, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1, "priced_released": 1, "stop:passed": 1, "unaided": 1, "passed_in:1": 1, "released": 1, "release_ms": 91}','',1,1998592,3,'');
INSERT INTO "trends_rollup" VALUES(109,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 77, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1, "fell_due": 1}','web',1536,1998336,3,'');
INSERT INTO "trends_rollup" VALUES(110,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 77, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1, "fell_due": 1}','web',384,1998336,3,'');
INSERT INTO "trends_rollup" VALUES(111,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 77, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1, "fell_due": 1}','web',96,1998528,3,'');
INSERT INTO "trends_rollup" VALUES(112,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 77, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',16,1998592,3,'');
INSERT INTO "trends_rollup" VALUES(113,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 77, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',4,1998592,3,'');
INSERT INTO "trends_rollup" VALUES(114,1,'','','{"runs": 1, "priced": 1, "verdict:total": 1, "failed_first:total": 1, "open:total": 1, "verdict:due_date": 1, "verdict:pay_link": 1, "verdict:no_discount": 1, "looped": 1, "stop:max_rounds": 1, "finished": 1, "escalated": 1, "enforced": 1, "stopped": 1, "for_release": 1, "reached:1": 1, "arrived": 2, "closed": 1, "decided": 1, "decision:edit": 1, "wait_ms": 77, "edit:1 to 3 words": 1, "handled": 1, "handled_by:2": 1, "changed_by:2": 1}','web',1,1998592,3,'');
INSERT INTO "trends_rollup" VALUES(115,1,'','','{"fell_due": 1}','',16,1998608,3,'');
INSERT INTO "trends_rollup" VALUES(116,1,'','','{"fell_due": 1}','',4,1998608,3,'');
INSERT INTO "trends_rollup" VALUES(117,1,'','','{"fell_due": 1}','',1,1998608,3,'');
INSERT INTO "trends_rollup" VALUES(118,1,'','','{"fell_due": 1}','web',16,1998608,3,'');
INSERT INTO "trends_rollup" VALUES(119,1,'','','{"fell_due": 1}','web',4,1998608,3,'');
INSERT INTO "trends_rollup" VALUES(120,1,'','','{"fell_due": 1}','web',1,1998608,3,'');
INSERT INTO "trends_rollup" VALUES(121,1,'','','{"runs": 2, "priced": 2, "priced_released": 1, "verdict:within_total": 2, "verdict:_schema": 2, "looped": 2, "stop:passed": 2, "finished": 2, "tool_calls": 2, "enforced": 2, "for_release": 2, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 1, "release_ms": 135, "escalated": 1, "arrived": 1, "fell_due": 1}','',1536,1998336,4,'refund');
INSERT INTO "trends_rollup" VALUES(122,1,'','','{"runs": 2, "priced": 2, "priced_released": 1, "verdict:within_total": 2, "verdict:_schema": 2, "looped": 2, "stop:passed": 2, "finished": 2, "tool_calls": 2, "enforced": 2, "for_release": 2, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 1, "release_ms": 135, "escalated": 1, "arrived": 1, "fell_due": 1}','',384,1998336,4,'refund');
INSERT INTO "trends_rollup" VALUES(123,1,'','','{"runs": 2, "priced": 2, "priced_released": 1, "verdict:within_total": 2, "verdict:_schema": 2, "looped": 2, "stop:passed": 2, "finished": 2, "tool_calls": 2, "enforced": 2, "for_release": 2, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 1, "release_ms": 135, "escalated": 1, "arrived": 1, "fell_due": 1}','',96,1998528,4,'refund');
INSERT INTO "trends_rollup" VALUES(124,1,'','','{"runs": 2, "priced": 2, "priced_released": 1, "verdict:within_total": 2, "verdict:_schema": 2, "looped": 2, "stop:passed": 2, "finished": 2, "tool_calls": 2, "enforced": 2, "for_release": 2, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 1, "release_ms": 135, "escalated": 1, "arrived": 1, "fell_due": 1}','',16,1998592,4,'refund');
INSERT INTO "trends_rollup" VALUES(125,1,'','','{"runs": 2, "priced": 2, "priced_released": 1, "verdict:within_total": 2, "verdict:_schema": 2, "looped": 2, "stop:passed": 2, "finished": 2, "tool_calls": 2, "enforced": 2, "for_release": 2, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 1, "release_ms": 135, "escalated": 1, "arrived": 1, "fell_due": 1}','',4,1998592,4,'refund');
INSERT INTO "trends_rollup" VALUES(126,1,'','','{"runs": 2, "priced": 2, "priced_released": 1, "verdict:within_total": 2, "verdict:_schema": 2, "looped": 2, "stop:passed": 2, "finished": 2, "tool_calls": 2, "enforced": 2, "for_release": 2, "unaided": 1, "reached:1": 2, "passed_in:1": 2, "released": 1, "release_ms": 135, "escalated": 1, "arrived": 1}','',1,1998592,4,'refund');
INSERT INTO "trends_rollup" VALUES(127,1,'claude-sonnet-5-6','','{"runs": 1, "priced": 1, "cost": 520000, "cost_in:1": 520000, "first_draft_cost": 520000, "written_cost": 520000, "loop_cost": 520000, "priced_released": 1, "verdict:amounts": 1, "verdict:topic": 1, "verdict:voucher": 1, "written": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 95}','',1536,1998336,5,'');
INSERT INTO "trends_rollup" VALUES(128,1,'claude-sonnet-5-6','','{"runs": 1, "priced": 1, "cost": 520000, "cost_in:1": 520000, "first_draft_cost": 520000, "written_cost": 520000, "loop_cost": 520000, "priced_released": 1, "verdict:amounts": 1, "verdict:topic": 1, "verdict:voucher": 1, "written": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 95}','',384,1998336,5,'');
INSERT INTO "trends_rollup" VALUES(129,1,'claude-sonnet-5-6','','{"runs": 1, "priced": 1, "cost": 520000, "cost_in:1": 520000, "first_draft_cost": 520000, "written_cost": 520000, "loop_cost": 520000, "priced_released": 1, "verdict:amounts": 1, "verdict:topic": 1, "verdict:voucher": 1, "written": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 95}','',96,1998528,5,'');
INSERT INTO "trends_rollup" VALUES(130,1,'claude-sonnet-5-6','','{"runs": 1, "priced": 1, "cost": 520000, "cost_in:1": 520000, "first_draft_cost": 520000, "written_cost": 520000, "loop_cost": 520000, "priced_released": 1, "verdict:amounts": 1, "verdict:topic": 1, "verdict:voucher": 1, "written": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 95}','',16,1998592,5,'');
INSERT INTO "trends_rollup" VALUES(131,1,'claude-sonnet-5-6','','{"runs": 1, "priced": 1, "cost": 520000, "cost_in:1": 520000, "first_draft_cost": 520000, "written_cost": 520000, "loop_cost": 520000, "priced_released": 1, "verdict:amounts": 1, "verdict:topic": 1, "verdict:voucher": 1, "written": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 95}','',4,1998592,5,'');
INSERT INTO "trends_rollup" VALUES(132,1,'claude-sonnet-5-6','','{"runs": 1, "priced": 1, "cost": 520000, "cost_in:1": 520000, "first_draft_cost": 520000, "written_cost": 520000, "loop_cost": 520000, "priced_released": 1, "verdict:amounts": 1, "verdict:topic": 1, "verdict:voucher": 1, "written": 1, "looped": 1, "stop:passed": 1, "finished": 1, "enforced": 1, "for_release": 1, "unaided": 1, "reached:1": 1, "passed_in:1": 1, "released": 1, "release_ms": 95}','',1,1998592,5,'');
INSERT INTO "trends_rollup" VALUES(133,1,'','','{"fell_due": 1}','',1,1998594,4,'refund');
INSERT INTO "trends_rollup" VALUES(134,1,'openai:gpt-4o','','{"runs": 1, "priced": 1, "cost": 550000, "verdict:amounts": 1, "failed_first:amounts": 1, "verdict:topic": 1, "verdict:voucher": 1, "written": 1, "observed": 1, "would_stop": 1, "would_repair": 1}','',1536,1998336,6,'');
INSERT INTO "trends_rollup" VALUES(135,1,'openai:gpt-4o','','{"runs": 1, "priced": 1, "cost": 550000, "verdict:amounts": 1, "failed_first:amounts": 1, "verdict:topic": 1, "verdict:voucher": 1, "written": 1, "observed": 1, "would_stop": 1, "would_repair": 1}','',384,1998336,6,'');
INSERT INTO "trends_rollup" VALUES(136,1,'openai:gpt-4o','','{"runs": 1, "priced": 1, "cost": 550000, "verdict:amounts": 1, "failed_first:amounts": 1, "verdict:topic": 1, "verdict:voucher": 1, "written": 1, "observed": 1, "would_stop": 1, "would_repair": 1}','',96,1998528,6,'');
INSERT INTO "trends_rollup" VALUES(137,1,'openai:gpt-4o','','{"runs": 1, "priced": 1, "cost": 550000, "verdict:amounts": 1, "failed_first:amounts": 1, "verdict:topic": 1, "verdict:voucher": 1, "written": 1, "observed": 1, "would_stop": 1, "would_repair": 1}','',16,1998592,6,'');
INSERT INTO "trends_rollup" VALUES(138,1,'openai:gpt-4o','','{"runs": 1, "priced": 1, "cost": 550000, "verdict:amounts": 1, "failed_first:amounts": 1, "verdict:topic": 1, "verdict:voucher": 1, "written": 1, "observed": 1, "would_stop": 1, "would_repair": 1}','',4,1998592,6,'');
INSERT INTO "trends_rollup" VALUES(139,1,'openai:gpt-4o','','{"runs": 1, "priced": 1, "cost": 550000, "verdict:amounts": 1, "failed_first:amounts": 1, "verdict:topic": 1, "verdict:voucher": 1, "written": 1, "observed": 1, "would_stop": 1, "would_repair": 1}','',1,1998592,6,'');
CREATE TABLE "trends_watch" ("rubric_id" bigint NOT NULL PRIMARY KEY REFERENCES "rubrics_rubric" ("id") DEFERRABLE INITIALLY DEFERRED, "detectors" text NOT NULL);
INSERT INTO "trends_watch" VALUES(1,'{"criterion:total": {"first_at": 1798733597.050246, "seen": 5, "past": {"series": {"": {"total": [5.0, 3.0, 5.0, 1, 1798733597.050246, 3.0], "rising": [[1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], [3.0, 2.0, 3.0, 2, 1798733597.192992, 1.0], [1.0, 1.0, 1.0, 5, 1798733602.474329, 2.0]], "falling": [[3.0, 2.0, 3.0, 1, 1798733597.050246, 1.0], [2.0, 1.0, 2.0, 4, 1798733600.749781, 2.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}, "tag:web": {"total": [4.0, 2.0, 4.0, 1, 1798733597.050246, 1.0], "rising": [[1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], [2.0, 2.0, 2.0, 2, 1798733597.192992, 1.0]], "falling": [[3.0, 2.0, 3.0, 1, 1798733597.050246, 1.0]], "passes": [1.0, 0.0, 1.0, 4, 1798733600.749781, 0.0]}, "model:claude-sonnet-5-6": {"total": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0]}, "version:1": {"total": [5.0, 3.0, 5.0, 1, 1798733597.050246, 3.0], "rising": [[1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], [3.0, 2.0, 3.0, 2, 1798733597.192992, 1.0], [1.0, 1.0, 1.0, 5, 1798733602.474329, 2.0]], "falling": [[3.0, 2.0, 3.0, 1, 1798733597.050246, 1.0], [2.0, 1.0, 2.0, 4, 1798733600.749781, 2.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}, "tag:flood": {"total": [1.0, 1.0, 1.0, 5, 1798733602.474329, 0.0], "rising": [[1.0, 1.0, 1.0, 5, 1798733602.474329, 0.0]], "falling": [[1.0, 1.0, 1.0, 5, 1798733602.474329, 0.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": [[2, ["tag:web", "version:1"], 0, 0.25], [3, ["tag:web", "version:1"], 1, 0.5], [5, ["tag:flood", "version:1"], 2, 0.5]]}}, "rises": []}, "criterion:due_date": {"first_at": 1798733597.050246, "seen": 5, "past": {"series": {"": {"total": [5.0, 2.0, 5.0, 1, 1798733597.050246, 1.0], "rising": [[3.0, 0.0, 3.0, 1, 1798733597.050246, 0.0], [2.0, 2.0, 2.0, 4, 1798733600.749781, 1.0]], "falling": [[5.0, 2.0, 5.0, 1, 1798733597.050246, 1.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}, "tag:web": {"total": [4.0, 1.0, 4.0, 1, 1798733597.050246, 0.0], "rising": [[3.0, 0.0, 3.0, 1, 1798733597.050246, 0.0], [1.0, 1.0, 1.0, 4, 1798733600.749781, 0.0]], "falling": [[4.0, 1.0, 4.0, 1, 1798733597.050246, 0.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}, "model:claude-sonnet-5-6": {"total": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0]}, "version:1": {"total": [5.0, 2.0, 5.0, 1, 1798733597.050246, 1.0], "rising": [[3.0, 0.0, 3.0, 1, 1798733597.050246, 0.0], [2.0, 2.0, 2.0, 4, 1798733600.749781, 1.0]], "falling": [[5.0, 2.0, 5.0, 1, 1798733597.050246, 1.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}, "tag:flood": {"total": [1.0, 1.0, 1.0, 5, 1798733602.474329, 0.0], "rising": [[1.0, 1.0, 1.0, 5, 1798733602.474329, 0.0]], "falling": [[1.0, 1.0, 1.0, 5, 1798733602.474329, 0.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": [[4, ["tag:web", "version:1"], 0, 0.125], [5, ["tag:flood", "version:1"], 1, 0.3]]}}, "rises": []}, "criterion:pay_link": {"first_at": 1798733597.050246, "seen": 5, "past": {"series": {"": {"total": [5.0, 0.0, 5.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [5.0, 0.0, 5.0, 1, 1798733597.050246, 0.0]}, "tag:web": {"total": [4.0, 0.0, 4.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [4.0, 0.0, 4.0, 1, 1798733597.050246, 0.0]}, "model:claude-sonnet-5-6": {"total": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0]}, "version:1": {"total": [5.0, 0.0, 5.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [5.0, 0.0, 5.0, 1, 1798733597.050246, 0.0]}, "tag:flood": {"total": [1.0, 0.0, 1.0, 5, 1798733602.474329, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 5, 1798733602.474329, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "criterion:no_discount": {"first_at": 1798733597.050246, "seen": 5, "past": {"series": {"": {"total": [5.0, 0.0, 5.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [5.0, 0.0, 5.0, 1, 1798733597.050246, 0.0]}, "tag:web": {"total": [4.0, 0.0, 4.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [4.0, 0.0, 4.0, 1, 1798733597.050246, 0.0]}, "model:claude-sonnet-5-6": {"total": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0]}, "version:1": {"total": [5.0, 0.0, 5.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [5.0, 0.0, 5.0, 1, 1798733597.050246, 0.0]}, "tag:flood": {"total": [1.0, 0.0, 1.0, 5, 1798733602.474329, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 5, 1798733602.474329, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "criterion:tone": {"first_at": 1798733597.050246, "seen": 1, "past": {"series": {"": {"total": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0]}, "tag:web": {"total": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0]}, "model:claude-sonnet-5-6": {"total": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0]}, "model:claude-opus-5-6": {"total": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0]}, "version:1": {"total": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "escalations:": {"first_at": 1798733597.050246, "seen": 5, "past": {"series": {"": {"total": [5.0, 4.0, 5.0, 1, 1798733597.050246, 6.0], "rising": [[1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], [4.0, 4.0, 4.0, 2, 1798733597.192992, 6.0]], "falling": [[5.0, 4.0, 5.0, 1, 1798733597.050246, 6.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}, "tag:web": {"total": [4.0, 3.0, 4.0, 1, 1798733597.050246, 3.0], "rising": [[1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], [3.0, 3.0, 3.0, 2, 1798733597.192992, 3.0]], "falling": [[4.0, 3.0, 4.0, 1, 1798733597.050246, 3.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}, "model:claude-sonnet-5-6": {"total": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0]}, "version:1": {"total": [5.0, 4.0, 5.0, 1, 1798733597.050246, 6.0], "rising": [[1.0, 0.0, 1.0, 1, 1798733597.050246, 0.0], [4.0, 4.0, 4.0, 2, 1798733597.192992, 6.0]], "falling": [[5.0, 4.0, 5.0, 1, 1798733597.050246, 6.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}, "tag:flood": {"total": [1.0, 1.0, 1.0, 5, 1798733602.474329, 0.0], "rising": [[1.0, 1.0, 1.0, 5, 1798733602.474329, 0.0]], "falling": [[1.0, 1.0, 1.0, 5, 1798733602.474329, 0.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": [[2, ["tag:web", "version:1"], 0, 0.25], [3, ["tag:web", "version:1"], 1, 0.5], [4, ["tag:web", "version:1"], 2, 0.625], [5, ["tag:flood", "version:1"], 3, 0.7]]}}, "rises": []}}');
INSERT INTO "trends_watch" VALUES(2,'{"criterion:total": {"first_at": 1798733604.209688, "seen": 1, "past": {"series": {"": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}, "tag:web": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}, "version:1": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "criterion:due_date": {"first_at": 1798733604.209688, "seen": 1, "past": {"series": {"": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}, "tag:web": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}, "version:1": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "criterion:pay_link": {"first_at": 1798733604.209688, "seen": 1, "past": {"series": {"": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}, "tag:web": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}, "version:1": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "criterion:no_discount": {"first_at": 1798733604.209688, "seen": 1, "past": {"series": {"": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}, "tag:web": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}, "version:1": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "criterion:tone": {"first_at": 1798733604.209688, "seen": 1, "past": {"series": {"": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}, "tag:web": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}, "model:claude-opus-5-6": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}, "version:1": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "escalations:": {"first_at": 1798733604.209688, "seen": 1, "past": {"series": {"": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}, "tag:web": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}, "version:1": {"total": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733604.209688, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}}');
INSERT INTO "trends_watch" VALUES(3,'{"criterion:total": {"first_at": 1798733607.705525, "seen": 2, "past": {"series": {"": {"total": [2.0, 1.0, 2.0, 1, 1798733607.705525, 0.0], "rising": [[1.0, 1.0, 1.0, 1, 1798733607.705525, 0.0]], "falling": [[1.0, 1.0, 1.0, 1, 1798733607.705525, 0.0]], "passes": [1.0, 0.0, 1.0, 2, 1798733607.714034, 0.0]}, "tag:web": {"total": [1.0, 1.0, 1.0, 1, 1798733607.705525, 0.0], "rising": [[1.0, 1.0, 1.0, 1, 1798733607.705525, 0.0]], "falling": [[1.0, 1.0, 1.0, 1, 1798733607.705525, 0.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}, "version:1": {"total": [2.0, 1.0, 2.0, 1, 1798733607.705525, 0.0], "rising": [[1.0, 1.0, 1.0, 1, 1798733607.705525, 0.0]], "falling": [[1.0, 1.0, 1.0, 1, 1798733607.705525, 0.0]], "passes": [1.0, 0.0, 1.0, 2, 1798733607.714034, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": [[1, ["tag:web", "version:1"], 0, 0.5]]}}, "rises": []}, "criterion:due_date": {"first_at": 1798733607.705525, "seen": 2, "past": {"series": {"": {"total": [2.0, 0.0, 2.0, 1, 1798733607.705525, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733607.705525, 0.0]}, "tag:web": {"total": [1.0, 0.0, 1.0, 1, 1798733607.705525, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733607.705525, 0.0]}, "version:1": {"total": [2.0, 0.0, 2.0, 1, 1798733607.705525, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733607.705525, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "criterion:pay_link": {"first_at": 1798733607.705525, "seen": 2, "past": {"series": {"": {"total": [2.0, 0.0, 2.0, 1, 1798733607.705525, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733607.705525, 0.0]}, "tag:web": {"total": [1.0, 0.0, 1.0, 1, 1798733607.705525, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733607.705525, 0.0]}, "version:1": {"total": [2.0, 0.0, 2.0, 1, 1798733607.705525, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733607.705525, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "criterion:no_discount": {"first_at": 1798733607.705525, "seen": 2, "past": {"series": {"": {"total": [2.0, 0.0, 2.0, 1, 1798733607.705525, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733607.705525, 0.0]}, "tag:web": {"total": [1.0, 0.0, 1.0, 1, 1798733607.705525, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733607.705525, 0.0]}, "version:1": {"total": [2.0, 0.0, 2.0, 1, 1798733607.705525, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733607.705525, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "escalations:": {"first_at": 1798733607.705525, "seen": 2, "past": {"series": {"": {"total": [2.0, 1.0, 2.0, 1, 1798733607.705525, 0.0], "rising": [[1.0, 1.0, 1.0, 1, 1798733607.705525, 0.0]], "falling": [[1.0, 1.0, 1.0, 1, 1798733607.705525, 0.0]], "passes": [1.0, 0.0, 1.0, 2, 1798733607.714034, 0.0]}, "tag:web": {"total": [1.0, 1.0, 1.0, 1, 1798733607.705525, 0.0], "rising": [[1.0, 1.0, 1.0, 1, 1798733607.705525, 0.0]], "falling": [[1.0, 1.0, 1.0, 1, 1798733607.705525, 0.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}, "version:1": {"total": [2.0, 1.0, 2.0, 1, 1798733607.705525, 0.0], "rising": [[1.0, 1.0, 1.0, 1, 1798733607.705525, 0.0]], "falling": [[1.0, 1.0, 1.0, 1, 1798733607.705525, 0.0]], "passes": [1.0, 0.0, 1.0, 2, 1798733607.714034, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": [[1, ["tag:web", "version:1"], 0, 0.5]]}}, "rises": []}}');
INSERT INTO "trends_watch" VALUES(4,'{"criterion:within_total": {"first_at": 1798733611.726779, "seen": 2, "past": {"series": {"": {"total": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0]}, "tool:refund": {"total": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0]}, "version:1": {"total": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "criterion:_schema": {"first_at": 1798733611.726779, "seen": 2, "past": {"series": {"": {"total": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0]}, "tool:refund": {"total": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0]}, "version:1": {"total": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "escalations:": {"first_at": 1798733611.726779, "seen": 2, "past": {"series": {"": {"total": [2.0, 1.0, 2.0, 1, 1798733611.726779, 0.0], "rising": [[1.0, 0.0, 1.0, 1, 1798733611.726779, 0.0], [1.0, 1.0, 1.0, 2, 1798733611.938379, 0.0]], "falling": [[2.0, 1.0, 2.0, 1, 1798733611.726779, 0.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}, "tool:refund": {"total": [2.0, 1.0, 2.0, 1, 1798733611.726779, 0.0], "rising": [[1.0, 0.0, 1.0, 1, 1798733611.726779, 0.0], [1.0, 1.0, 1.0, 2, 1798733611.938379, 0.0]], "falling": [[2.0, 1.0, 2.0, 1, 1798733611.726779, 0.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}, "version:1": {"total": [2.0, 1.0, 2.0, 1, 1798733611.726779, 0.0], "rising": [[1.0, 0.0, 1.0, 1, 1798733611.726779, 0.0], [1.0, 1.0, 1.0, 2, 1798733611.938379, 0.0]], "falling": [[2.0, 1.0, 2.0, 1, 1798733611.726779, 0.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": [[2, ["tool:refund", "version:1"], 0, 0.25]]}}, "rises": []}, "refused_calls:": {"first_at": 1798733611.726779, "seen": 2, "past": {"series": {"": {"total": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0]}, "tool:refund": {"total": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0]}, "version:1": {"total": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0], "rising": [], "falling": [], "passes": [2.0, 0.0, 2.0, 1, 1798733611.726779, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}}');
INSERT INTO "trends_watch" VALUES(5,'{"criterion:amounts": {"first_at": 1798733611.848951, "seen": 1, "past": {"series": {"": {"total": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0]}, "model:claude-sonnet-5-6": {"total": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0]}, "version:1": {"total": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "criterion:topic": {"first_at": 1798733611.848951, "seen": 1, "past": {"series": {"": {"total": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0]}, "model:claude-sonnet-5-6": {"total": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0]}, "version:1": {"total": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "criterion:voucher": {"first_at": 1798733611.848951, "seen": 1, "past": {"series": {"": {"total": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0]}, "model:claude-sonnet-5-6": {"total": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0]}, "version:1": {"total": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "escalations:": {"first_at": 1798733611.848951, "seen": 1, "past": {"series": {"": {"total": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0]}, "model:claude-sonnet-5-6": {"total": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0]}, "version:1": {"total": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733611.848951, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}}');
INSERT INTO "trends_watch" VALUES(6,'{"criterion:amounts": {"first_at": 1798733612.300382, "seen": 1, "past": {"series": {"": {"total": [1.0, 1.0, 1.0, 1, 1798733612.300382, 0.0], "rising": [[1.0, 1.0, 1.0, 1, 1798733612.300382, 0.0]], "falling": [[1.0, 1.0, 1.0, 1, 1798733612.300382, 0.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}, "model:openai:gpt-4o": {"total": [1.0, 1.0, 1.0, 1, 1798733612.300382, 0.0], "rising": [[1.0, 1.0, 1.0, 1, 1798733612.300382, 0.0]], "falling": [[1.0, 1.0, 1.0, 1, 1798733612.300382, 0.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}, "version:1": {"total": [1.0, 1.0, 1.0, 1, 1798733612.300382, 0.0], "rising": [[1.0, 1.0, 1.0, 1, 1798733612.300382, 0.0]], "falling": [[1.0, 1.0, 1.0, 1, 1798733612.300382, 0.0]], "passes": [0.0, 0.0, 0.0, 0, 0.0, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": [[1, ["model:openai:gpt-4o", "version:1"], 0, 0.5]]}}, "rises": []}, "criterion:topic": {"first_at": 1798733612.300382, "seen": 1, "past": {"series": {"": {"total": [1.0, 0.0, 1.0, 1, 1798733612.300382, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733612.300382, 0.0]}, "model:openai:gpt-4o": {"total": [1.0, 0.0, 1.0, 1, 1798733612.300382, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733612.300382, 0.0]}, "version:1": {"total": [1.0, 0.0, 1.0, 1, 1798733612.300382, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733612.300382, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}, "criterion:voucher": {"first_at": 1798733612.300382, "seen": 1, "past": {"series": {"": {"total": [1.0, 0.0, 1.0, 1, 1798733612.300382, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733612.300382, 0.0]}, "model:openai:gpt-4o": {"total": [1.0, 0.0, 1.0, 1, 1798733612.300382, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733612.300382, 0.0]}, "version:1": {"total": [1.0, 0.0, 1.0, 1, 1798733612.300382, 0.0], "rising": [], "falling": [], "passes": [1.0, 0.0, 1.0, 1, 1798733612.300382, 0.0]}}, "bursts": {"older": [0.0, 0.0, 0.0], "recent": []}}, "rises": []}}');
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
CREATE UNIQUE INDEX "rubrics_rubric_reviewers_rubric_id_user_id_bc4da78c_uniq" ON "rubrics_rubric_reviewers" ("rubric_id", "user_id");
CREATE INDEX "rubrics_rubric_reviewers_rubric_id_9838632e" ON "rubrics_rubric_reviewers" ("rubric_id");
CREATE INDEX "rubrics_rubric_reviewers_user_id_002f79a5" ON "rubrics_rubric_reviewers" ("user_id");
CREATE INDEX "rubrics_rubricversion_author_id_23ee276b" ON "rubrics_rubricversion" ("author_id");
CREATE INDEX "rubrics_rubricversion_rubric_id_2e419d7f" ON "rubrics_rubricversion" ("rubric_id");
CREATE UNIQUE INDEX "one_release" ON "core_event" ("run_id") WHERE "type" IN ('run.passed', 'run.approved');
CREATE INDEX "events_to_address" ON "core_event" ("id") WHERE NOT "addressed";
CREATE INDEX "core_token_user_id_3f64e583" ON "core_token" ("user_id");
CREATE INDEX "core_auditevent_run_id_6f90a653" ON "core_auditevent" ("run_id");
CREATE INDEX "core_auditevent_actor_id_3bd0c673" ON "core_auditevent" ("actor_id");
CREATE UNIQUE INDEX "core_user_teams_user_id_team_id_859458a6_uniq" ON "core_user_teams" ("user_id", "team_id");
CREATE INDEX "core_user_teams_user_id_50be7514" ON "core_user_teams" ("user_id");
CREATE INDEX "core_user_teams_team_id_46d9faef" ON "core_user_teams" ("team_id");
CREATE INDEX "rubrics_rubric_team_id_251d2a64" ON "rubrics_rubric" ("team_id");
CREATE INDEX "conversations_turn_previous_id_62641f8c" ON "conversations_turn" ("previous_id");
CREATE INDEX "conversations_providerid_turn_id_f23dd7b7" ON "conversations_providerid" ("turn_id");
CREATE INDEX "ids_by_reference" ON "conversations_providerid" ("reference") WHERE "reference" IS NOT NULL;
CREATE INDEX "ids_with_texts" ON "conversations_providerid" ("created_at") WHERE NOT "is_erased";
CREATE INDEX "ids_by_conversation" ON "conversations_providerid" ("conversation") WHERE "conversation" IS NOT NULL;
CREATE INDEX "conversations_providerid_opening_id_9867db61" ON "conversations_providerid" ("opening_id");
CREATE INDEX "runs_batch_rubric_id_c075ca44" ON "runs_batch" ("rubric_id");
CREATE INDEX "runs_batch_submitter_id_2c261ea9" ON "runs_batch" ("submitter_id");
CREATE INDEX "runs_modelcall_run_id_0bb33ec9" ON "runs_modelcall" ("run_id");
CREATE INDEX "runs_finding_run_id_dff364b4" ON "runs_finding" ("run_id");
CREATE INDEX "runs_tag_name_53b5613f" ON "runs_tag" ("name");
CREATE INDEX "runs_tag_run_id_58ced571" ON "runs_tag" ("run_id");
CREATE INDEX "runs_idempotencykey_batch_id_7de242dc" ON "runs_idempotencykey" ("batch_id");
CREATE INDEX "runs_idempotencykey_run_id_150c7f5d" ON "runs_idempotencykey" ("run_id");
CREATE INDEX "pipelines_comparison_by_id_e1e02183" ON "pipelines_comparison" ("by_id");
CREATE INDEX "pipelines_comparison_first_id_c6790a67" ON "pipelines_comparison" ("first_id");
CREATE INDEX "pipelines_comparison_second_id_4f753cc9" ON "pipelines_comparison" ("second_id");
CREATE INDEX "pipelines_pipelineversion_author_id_3baca5da" ON "pipelines_pipelineversion" ("author_id");
CREATE INDEX "pipelines_pipelineversion_pipeline_id_f8b81333" ON "pipelines_pipelineversion" ("pipeline_id");
CREATE INDEX "pipelines_steprun_updated_at_59f82bbc" ON "pipelines_steprun" ("updated_at");
CREATE INDEX "pipelines_steprun_run_id_d042ad8d" ON "pipelines_steprun" ("run_id");
CREATE INDEX "steps_by_status" ON "pipelines_steprun" ("status");
CREATE INDEX "runs_result_run_id_9b164c05" ON "runs_result" ("run_id");
CREATE INDEX "runs_intake_batch_id_6ce33e38" ON "runs_intake" ("batch_id");
CREATE INDEX "files_not_taken" ON "runs_file" ("created_at") WHERE NOT "taken";
CREATE INDEX "runs_filepage_file_id_d4cf4fff" ON "runs_filepage" ("file_id");
CREATE INDEX "runs_fileuse_file_id_e7c3ad38" ON "runs_fileuse" ("file_id");
CREATE INDEX "runs_fileuse_run_id_0e551bb1" ON "runs_fileuse" ("run_id");
CREATE INDEX "spend_by_block" ON "runs_spend" ("span", "start");
CREATE INDEX "deliveries_due" ON "delivery_delivery" ("state", "webhook_id", "not_before");
CREATE INDEX "delivery_delivery_run_id_601c7efe" ON "delivery_delivery" ("run_id");
CREATE INDEX "delivery_attempt_delivery_id_bf5c6939" ON "delivery_attempt" ("delivery_id");
CREATE INDEX "pipelines_pipeline_team_id_bc87b2b6" ON "pipelines_pipeline" ("team_id");
CREATE INDEX "pipelines_pipelinerun_reference_089215e3" ON "pipelines_pipelinerun" ("reference");
CREATE INDEX "pipelines_pipelinerun_deadline_ada41579" ON "pipelines_pipelinerun" ("deadline");
CREATE INDEX "pipelines_pipelinerun_comparison_id_2ddbb0c5" ON "pipelines_pipelinerun" ("comparison_id");
CREATE INDEX "pipelines_pipelinerun_pipeline_id_a666c2d0" ON "pipelines_pipelinerun" ("pipeline_id");
CREATE INDEX "pipelines_pipelinerun_submitter_id_69fef769" ON "pipelines_pipelinerun" ("submitter_id");
CREATE INDEX "pipelines_pipelinerun_version_id_7cfb22a5" ON "pipelines_pipelinerun" ("version_id");
CREATE INDEX "runs_waitingcaller_caller_2d89926d" ON "runs_waitingcaller" ("caller");
CREATE INDEX "runs_waitingcaller_run_id_576ad05e" ON "runs_waitingcaller" ("run_id");
CREATE INDEX "texts_by_turn" ON "runs_runtexts" ("turn_id", "run_id") WHERE "turn_id" IS NOT NULL;
CREATE INDEX "texts_by_opening" ON "runs_runtexts" ("opening_id") WHERE "opening_id" IS NOT NULL;
CREATE INDEX "runs_totalshare_run_id_954a5143" ON "runs_totalshare" ("run_id");
CREATE INDEX "shares_of_a_total" ON "runs_totalshare" ("rubric_id", "criterion", "key", "at");
CREATE TRIGGER runs_search_insert AFTER INSERT ON runs_searchentry BEGIN INSERT INTO runs_search(rowid, words) VALUES (new.run_id, new.words); END;
CREATE TRIGGER runs_search_delete AFTER DELETE ON runs_searchentry BEGIN INSERT INTO runs_search(runs_search, rowid, words) VALUES ('delete', old.run_id, old.words); END;
CREATE TRIGGER runs_search_update AFTER UPDATE ON runs_searchentry BEGIN INSERT INTO runs_search(runs_search, rowid, words) VALUES ('delete', old.run_id, old.words); INSERT INTO runs_search(rowid, words) VALUES (new.run_id, new.words); END;
CREATE INDEX "escalations_label_by_id_506f5a58" ON "escalations_label" ("by_id");
CREATE INDEX "escalations_label_run_id_3459cb8b" ON "escalations_label" ("run_id");
CREATE INDEX "escalations_skip_escalation_id_26f283ab" ON "escalations_skip" ("escalation_id");
CREATE INDEX "escalations_skip_user_id_25ff5b3c" ON "escalations_skip" ("user_id");
CREATE INDEX "escalations_verdicts_told_id_61a386f4" ON "escalations_verdicts" ("told_id");
CREATE INDEX "escalations_verdicts_run_id_b88f3e69" ON "escalations_verdicts" ("run_id");
CREATE INDEX "escalations_savededit_user_id_3c857d55" ON "escalations_savededit" ("user_id");
CREATE INDEX "escalations_decision_commit_at_ef92ff7d" ON "escalations_decision" ("commit_at");
CREATE INDEX "escalations_decision_by_id_30b3b3b9" ON "escalations_decision" ("by_id");
CREATE INDEX "escalations_decision_run_id_cfc2b943" ON "escalations_decision" ("run_id");
CREATE INDEX "escalations_decision_updated_at_56f6511c" ON "escalations_decision" ("updated_at");
CREATE INDEX "decisions_to_check" ON "escalations_decision" ("status");
CREATE INDEX "escalations_exclusion_run_id_7e7b2aa2" ON "escalations_exclusion" ("run_id");
CREATE INDEX "escalations_exclusion_user_id_aa1311a7" ON "escalations_exclusion" ("user_id");
CREATE INDEX "escalations_bulk_ended_at_51262410" ON "escalations_bulk" ("ended_at");
CREATE INDEX "escalations_bulk_by_id_e7b14a06" ON "escalations_bulk" ("by_id");
CREATE INDEX "escalations_cause_rubric_id_3610f3fd" ON "escalations_cause" ("rubric_id");
CREATE INDEX "escalations_comment_run_id_39ea9235" ON "escalations_comment" ("run_id");
CREATE INDEX "escalations_disagreement_settled_by_id_4574bc3b" ON "escalations_disagreement" ("settled_by_id");
CREATE INDEX "escalations_mention_comment_id_dce20cc5" ON "escalations_mention" ("comment_id");
CREATE INDEX "mentions_unread" ON "escalations_mention" ("user_id") WHERE "unread";
CREATE INDEX "mentions_unsent" ON "escalations_mention" ("id") WHERE "unsent";
CREATE UNIQUE INDEX "one_open_escalation" ON "escalations_escalation" ("run_id") WHERE NOT ("state" = 'closed');
CREATE INDEX "escalations_escalation_edit_id_358918fd" ON "escalations_escalation" ("edit_id");
CREATE INDEX "escalations_escalation_run_id_f6ffe194" ON "escalations_escalation" ("run_id");
CREATE INDEX "escalations_escalation_claimant_id_d3ac24e5" ON "escalations_escalation" ("claimant_id");
CREATE INDEX "queue_by_due_time" ON "escalations_escalation" ("state", "due_at");
CREATE INDEX "queue_came_back" ON "escalations_escalation" ("assignee_id", "came_back_at");
CREATE INDEX "queue_at_any_time" ON "escalations_escalation" ("closed_at", "rubric_id", "opened_at", "due_at");
CREATE INDEX "queue_due_by_team" ON "escalations_escalation" ("state", "team_id", "due_at");
CREATE INDEX "queue_order" ON "escalations_escalation" ("state", "rank" DESC, "priority" DESC, "due_at", "id");
CREATE INDEX "queue_order_by_rubric" ON "escalations_escalation" ("state", "rubric_id", "rank" DESC, "priority" DESC, "due_at", "id");
CREATE INDEX "queue_order_by_team" ON "escalations_escalation" ("state", "team_id", "rank" DESC, "priority" DESC, "due_at", "id");
CREATE INDEX "queue_by_cause" ON "escalations_escalation" ("cause_id", "state", "rank" DESC, "priority" DESC, "due_at", "id", "team_id", "run_id");
CREATE INDEX "queue_lapsing" ON "escalations_escalation" ("due_at") WHERE "lapses";
CREATE INDEX "queue_in_bulk" ON "escalations_escalation" ("bulk_id", "id") WHERE "bulk_id" IS NOT NULL;
CREATE INDEX "pipelines_pipelinerun_copy_of_id_20601fa3" ON "pipelines_pipelinerun" ("copy_of_id");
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
CREATE INDEX "runs_to_hand_over" ON "runs_run" ("id") WHERE "awaits_handover";
CREATE INDEX "runs_by_request" ON "runs_run" ("request_key") WHERE "request_key" IS NOT NULL;
CREATE INDEX "runs_by_conversation" ON "runs_run" ("conversation", "id") WHERE "conversation" IS NOT NULL;
CREATE INDEX "runs_to_index" ON "runs_run" ("id") WHERE "unindexed";
CREATE INDEX "django_session_expire_date_a5c62663" ON "django_session" ("expire_date");
CREATE INDEX "trials_to_take" ON "studio_trial" ("status");
CREATE INDEX "studio_trial_updated_at_b3b92d82" ON "studio_trial" ("updated_at");
CREATE INDEX "studio_trial_slug_8585986f" ON "studio_trial" ("slug");
CREATE INDEX "studio_trial_by_id_f9182b23" ON "studio_trial" ("by_id");
CREATE UNIQUE INDEX "studio_trial_learned_from_trial_id_run_id_ed951f78_uniq" ON "studio_trial_learned_from" ("trial_id", "run_id");
CREATE INDEX "studio_trial_learned_from_trial_id_4dad5027" ON "studio_trial_learned_from" ("trial_id");
CREATE INDEX "studio_trial_learned_from_run_id_38bb8275" ON "studio_trial_learned_from" ("run_id");
CREATE INDEX "studio_change_run_id_85bdca5f" ON "studio_change" ("run_id");
CREATE INDEX "studio_change_trial_id_b5df6857" ON "studio_change" ("trial_id");
CREATE INDEX "studio_rubricdraft_author_id_712f9425" ON "studio_rubricdraft" ("author_id");
CREATE INDEX "studio_case_slug_2427f0e8" ON "studio_case" ("slug");
CREATE INDEX "studio_case_run_id_c8a0e172" ON "studio_case" ("run_id");
CREATE INDEX "trends_alert_rubric_id_60ea249d" ON "trends_alert" ("rubric_id");
CREATE INDEX "trends_entry_run_id_d25780a6" ON "trends_entry" ("run_id");
CREATE INDEX "entries_by_time" ON "trends_entry" ("rubric_id", "at");
CREATE INDEX "entries_to_watch" ON "trends_entry" ("run_id") WHERE "unwatched";
CREATE UNIQUE INDEX "one_open_alert" ON "trends_alert" ("rubric_id", "kind", "criterion", "trait") WHERE "closed_at" IS NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_migrations',91);
INSERT INTO "sqlite_sequence" VALUES('django_content_type',71);
INSERT INTO "sqlite_sequence" VALUES('auth_permission',284);
INSERT INTO "sqlite_sequence" VALUES('auth_group',0);
INSERT INTO "sqlite_sequence" VALUES('axes_accessattempt',0);
INSERT INTO "sqlite_sequence" VALUES('axes_accesslog',0);
INSERT INTO "sqlite_sequence" VALUES('rubrics_rubricversion',6);
INSERT INTO "sqlite_sequence" VALUES('core_event',15);
INSERT INTO "sqlite_sequence" VALUES('core_token',3);
INSERT INTO "sqlite_sequence" VALUES('core_auditevent',45);
INSERT INTO "sqlite_sequence" VALUES('core_user',3);
INSERT INTO "sqlite_sequence" VALUES('rubrics_rubric',6);
INSERT INTO "sqlite_sequence" VALUES('runs_idempotencykey',1);
INSERT INTO "sqlite_sequence" VALUES('pipelines_comparison',0);
INSERT INTO "sqlite_sequence" VALUES('pipelines_pipelineversion',1);
INSERT INTO "sqlite_sequence" VALUES('pipelines_steprun',2);
INSERT INTO "sqlite_sequence" VALUES('runs_result',70);
INSERT INTO "sqlite_sequence" VALUES('runs_round',13);
INSERT INTO "sqlite_sequence" VALUES('runs_dailyspend',12);
INSERT INTO "sqlite_sequence" VALUES('delivery_webhook',0);
INSERT INTO "sqlite_sequence" VALUES('pipelines_pipeline',1);
INSERT INTO "sqlite_sequence" VALUES('pipelines_pipelinerun',1);
INSERT INTO "sqlite_sequence" VALUES('runs_waitingcaller',3);
INSERT INTO "sqlite_sequence" VALUES('runs_gatewaynote',6);
INSERT INTO "sqlite_sequence" VALUES('runs_totalshare',1);
INSERT INTO "sqlite_sequence" VALUES('escalations_verdicts',1);
INSERT INTO "sqlite_sequence" VALUES('escalations_savededit',0);
INSERT INTO "sqlite_sequence" VALUES('escalations_decision',6);
INSERT INTO "sqlite_sequence" VALUES('escalations_exclusion',2);
INSERT INTO "sqlite_sequence" VALUES('escalations_bulk',1);
INSERT INTO "sqlite_sequence" VALUES('escalations_cause',7);
INSERT INTO "sqlite_sequence" VALUES('escalations_comment',1);
INSERT INTO "sqlite_sequence" VALUES('escalations_disagreement',1);
INSERT INTO "sqlite_sequence" VALUES('escalations_mention',1);
INSERT INTO "sqlite_sequence" VALUES('escalations_escalation',9);
INSERT INTO "sqlite_sequence" VALUES('runs_run',13);
INSERT INTO "sqlite_sequence" VALUES('studio_change',0);
INSERT INTO "sqlite_sequence" VALUES('studio_rubricdraft',0);
INSERT INTO "sqlite_sequence" VALUES('studio_case',0);
INSERT INTO "sqlite_sequence" VALUES('trends_alert',0);
INSERT INTO "sqlite_sequence" VALUES('trends_entry',36);
INSERT INTO "sqlite_sequence" VALUES('trends_rollup',139);
INSERT INTO "sqlite_sequence" VALUES('core_user_teams',2);
INSERT INTO "sqlite_sequence" VALUES('runs_tag',7);
INSERT INTO "sqlite_sequence" VALUES('runs_modelcall',8);
INSERT INTO "sqlite_sequence" VALUES('runs_spend',54);
INSERT INTO "sqlite_sequence" VALUES('runs_finding',7);
INSERT INTO "sqlite_sequence" VALUES('conversations_providerid',3);
INSERT INTO runs_search(runs_search) VALUES('rebuild');
COMMIT;

-- CreateTable
CREATE TABLE "Workflow" (
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT,
    "draft" TEXT NOT NULL,
    "draftHash" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "liveVersion" INTEGER,
    "isPaused" BOOLEAN NOT NULL DEFAULT false,
    "isArchived" BOOLEAN NOT NULL DEFAULT false,
    "requestsAtOnce" INTEGER,
    "requestsAtOncePerKey" INTEGER,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Workflow_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Grant" (
    "workflowKey" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "right" TEXT NOT NULL,

    CONSTRAINT "Grant_pkey" PRIMARY KEY ("workflowKey","subject","right")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "number" SERIAL NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "action" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "actorEmail" TEXT,
    "keyName" TEXT,
    "workflowKey" TEXT,
    "target" TEXT,
    "facts" TEXT NOT NULL,

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "Webhook" (
    "workflowKey" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "isOn" BOOLEAN NOT NULL,
    "settings" TEXT NOT NULL,
    "secret" TEXT NOT NULL,

    CONSTRAINT "Webhook_pkey" PRIMARY KEY ("workflowKey")
);

-- CreateTable
CREATE TABLE "PublicForm" (
    "workflowKey" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "isOn" BOOLEAN NOT NULL,
    "perAddressAndHour" INTEGER NOT NULL,
    "perHour" INTEGER NOT NULL,

    CONSTRAINT "PublicForm_pkey" PRIMARY KEY ("workflowKey")
);

-- CreateTable
CREATE TABLE "Schedule" (
    "workflowKey" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "cron" TEXT NOT NULL,
    "timeZone" TEXT NOT NULL,
    "tickAt" TIMESTAMP(3),
    "dueAt" TIMESTAMP(3),
    "problem" TEXT,

    CONSTRAINT "Schedule_pkey" PRIMARY KEY ("workflowKey","id")
);

-- CreateTable
CREATE TABLE "Arrival" (
    "number" SERIAL NOT NULL,
    "workflowKey" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "message" TEXT,
    "requestId" TEXT,
    "tickAt" TIMESTAMP(3),
    "count" INTEGER NOT NULL DEFAULT 1,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Arrival_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "Tally" (
    "name" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "endsAt" BIGINT NOT NULL,

    CONSTRAINT "Tally_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "WorkflowEvent" (
    "number" SERIAL NOT NULL,
    "workflowKey" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "version" INTEGER,
    "note" TEXT,
    "byId" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "WorkflowEvent_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "Version" (
    "workflowKey" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "fileHash" TEXT NOT NULL,
    "traits" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT,
    "content" TEXT NOT NULL,
    "note" TEXT,
    "publishedById" TEXT NOT NULL,
    "publishedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Version_pkey" PRIMARY KEY ("workflowKey","number")
);

-- CreateTable
CREATE TABLE "Dependency" (
    "workflowKey" TEXT NOT NULL,
    "versionNumber" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "usedVersion" INTEGER,

    CONSTRAINT "Dependency_pkey" PRIMARY KEY ("workflowKey","versionNumber","kind","name")
);

-- CreateTable
CREATE TABLE "Scenario" (
    "id" TEXT NOT NULL,
    "workflowKey" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "requestId" TEXT,
    "content" TEXT NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Scenario_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Module" (
    "name" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Module_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Connection" (
    "name" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "settings" TEXT NOT NULL,
    "secrets" TEXT NOT NULL,
    "token" TEXT,
    "renewingUntil" TIMESTAMP(3),
    "revision" INTEGER NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Connection_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "ConnectionGrant" (
    "connectionName" TEXT NOT NULL,
    "workflowKey" TEXT NOT NULL,

    CONSTRAINT "ConnectionGrant_pkey" PRIMARY KEY ("connectionName","workflowKey")
);

-- CreateTable
CREATE TABLE "ConnectionTurn" (
    "number" SERIAL NOT NULL,
    "connectionName" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "isTaken" BOOLEAN NOT NULL,
    "requestId" TEXT,

    CONSTRAINT "ConnectionTurn_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "ConnectionSignIn" (
    "stateHash" TEXT NOT NULL,
    "connectionName" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "userId" TEXT NOT NULL,
    "verifier" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "ConnectionSignIn_pkey" PRIMARY KEY ("stateHash")
);

-- CreateTable
CREATE TABLE "Operation" (
    "key" TEXT NOT NULL,
    "connectionName" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "words" TEXT NOT NULL,

    CONSTRAINT "Operation_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Request" (
    "number" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "workflowKey" TEXT NOT NULL,
    "versionNumber" INTEGER NOT NULL,
    "requesterId" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "wakeAt" TIMESTAMP(3),
    "workAt" TIMESTAMP(3),
    "originId" TEXT,
    "originKind" TEXT,
    "isQueued" BOOLEAN NOT NULL DEFAULT false,
    "isWithdrawing" BOOLEAN NOT NULL DEFAULT false,
    "hasWaited" BOOLEAN NOT NULL DEFAULT false,
    "submission" TEXT,
    "errorCode" TEXT,
    "errorNode" TEXT,
    "errorMessage" TEXT,
    "overrideReason" TEXT,
    "overrideNode" TEXT,
    "reason" TEXT,
    "traceParent" TEXT,
    "isPurged" BOOLEAN NOT NULL DEFAULT false,
    "expiresAt" TIMESTAMP(3),
    "idempotencyKey" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,
    "closedAt" TIMESTAMP(3),

    CONSTRAINT "Request_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "Retention" (
    "workflowKey" TEXT NOT NULL,
    "days" INTEGER,

    CONSTRAINT "Retention_pkey" PRIMARY KEY ("workflowKey")
);

-- CreateTable
CREATE TABLE "SpentKey" (
    "hash" TEXT NOT NULL,
    "requestId" TEXT NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "SpentKey_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Admission" (
    "number" SERIAL NOT NULL,
    "requestId" TEXT NOT NULL,
    "workflowKey" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "priority" INTEGER NOT NULL,
    "turn" INTEGER NOT NULL,
    "status" TEXT NOT NULL,

    CONSTRAINT "Admission_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "Alert" (
    "number" SERIAL NOT NULL,
    "requestId" TEXT NOT NULL,
    "workflowKey" TEXT NOT NULL,
    "nodeName" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Alert_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "RequestData" (
    "requestId" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "input" TEXT NOT NULL,
    "output" TEXT,
    "errorDetail" TEXT,

    CONSTRAINT "RequestData_pkey" PRIMARY KEY ("requestId")
);

-- CreateTable
CREATE TABLE "LargeValue" (
    "requestId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "content" TEXT NOT NULL,

    CONSTRAINT "LargeValue_pkey" PRIMARY KEY ("requestId","hash")
);

-- CreateTable
CREATE TABLE "File" (
    "id" TEXT NOT NULL,
    "uploaderId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "expiresAt" TIMESTAMP(3),

    CONSTRAINT "File_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "FileContent" (
    "fileId" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "FileContent_pkey" PRIMARY KEY ("fileId")
);

-- CreateTable
CREATE TABLE "FileUse" (
    "requestId" TEXT NOT NULL,
    "fileId" TEXT NOT NULL,

    CONSTRAINT "FileUse_pkey" PRIMARY KEY ("requestId","fileId")
);

-- CreateTable
CREATE TABLE "Step" (
    "requestId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "node" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "within" TEXT,
    "parent" INTEGER NOT NULL,
    "iteration" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "lease" TEXT,
    "leaseUntil" TIMESTAMP(3),
    "attempts" INTEGER NOT NULL,
    "iterationsStarted" INTEGER,
    "iterationsFinished" INTEGER,
    "itemCount" INTEGER,
    "ports" TEXT,
    "reason" TEXT,
    "errorCode" TEXT,
    "errorMessage" TEXT,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "changedAt" TIMESTAMP(3) NOT NULL,
    "dueAt" TIMESTAMP(3),
    "errorDetail" TEXT,
    "output" TEXT,
    "writes" TEXT,
    "progress" TEXT,

    CONSTRAINT "Step_pkey" PRIMARY KEY ("requestId","number")
);

-- CreateTable
CREATE TABLE "Attempt" (
    "number" SERIAL NOT NULL,
    "requestId" TEXT NOT NULL,
    "step" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "content" TEXT NOT NULL,

    CONSTRAINT "Attempt_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "Task" (
    "number" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "requestId" TEXT NOT NULL,
    "requestNumber" INTEGER NOT NULL,
    "step" INTEGER NOT NULL,
    "node" TEXT NOT NULL,
    "nodeName" TEXT NOT NULL,
    "fields" TEXT,
    "assigneeId" TEXT NOT NULL,
    "onBehalfOfId" TEXT,
    "passage" TEXT,
    "allowReassign" BOOLEAN NOT NULL,
    "hidesFields" BOOLEAN NOT NULL,
    "revision" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "decisions" TEXT NOT NULL,
    "decision" TEXT,
    "reason" TEXT,
    "idempotencyKey" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "dueAt" TIMESTAMP(3),
    "remindedAt" TIMESTAMP(3),
    "closedAt" TIMESTAMP(3),
    "title" TEXT NOT NULL,
    "forms" TEXT NOT NULL,
    "highlights" TEXT,
    "values" TEXT,
    "sentBack" TEXT,
    "comment" TEXT,
    "refusal" TEXT,

    CONSTRAINT "Task_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "Note" (
    "number" SERIAL NOT NULL,
    "requestId" TEXT NOT NULL,
    "step" INTEGER,
    "kind" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "content" TEXT NOT NULL,
    "corrections" TEXT,

    CONSTRAINT "Note_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "Mail" (
    "number" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "requestId" TEXT,
    "taskId" TEXT,
    "linkId" TEXT,
    "dueAt" TIMESTAMP(3),
    "lease" TEXT,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "triedAt" TIMESTAMP(3),
    "addresses" TEXT NOT NULL,
    "verdicts" TEXT,
    "problem" TEXT,
    "subject" TEXT NOT NULL,
    "letter" TEXT NOT NULL,

    CONSTRAINT "Mail_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "Incident" (
    "number" SERIAL NOT NULL,
    "requestId" TEXT NOT NULL,
    "step" INTEGER,
    "nodeName" TEXT,
    "isGathered" BOOLEAN NOT NULL DEFAULT false,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Incident_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "PasswordLink" (
    "id" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "passwordMark" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "PasswordLink_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Comment" (
    "number" SERIAL NOT NULL,
    "requestId" TEXT NOT NULL,
    "authorId" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "Comment_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "Lock" (
    "name" TEXT NOT NULL,

    CONSTRAINT "Lock_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Fact" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Fact_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Demo" (
    "id" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "lease" TEXT NOT NULL,
    "leaseUntil" TIMESTAMP(3) NOT NULL,
    "message" TEXT NOT NULL,
    "percent" INTEGER NOT NULL,

    CONSTRAINT "Demo_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DemoPart" (
    "kind" TEXT NOT NULL,
    "id" TEXT NOT NULL,

    CONSTRAINT "DemoPart_pkey" PRIMARY KEY ("kind","id")
);

-- CreateTable
CREATE TABLE "Membership" (
    "group" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "isFromSignOn" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Membership_pkey" PRIMARY KEY ("group","userId")
);

-- CreateTable
CREATE TABLE "Apikey" (
    "number" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "start" TEXT,
    "scope" TEXT NOT NULL,
    "workflows" TEXT,
    "expiresAt" TIMESTAMP(3),
    "lastUsedAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Apikey_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "BulkStart" (
    "number" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "workflowKey" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "total" INTEGER NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "BulkStart_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "BulkRow" (
    "bulkId" TEXT NOT NULL,
    "row" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "requestId" TEXT,
    "code" TEXT,
    "message" TEXT,
    "input" TEXT,

    CONSTRAINT "BulkRow_pkey" PRIMARY KEY ("bulkId","row")
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" TEXT NOT NULL,
    "banned" BOOLEAN NOT NULL DEFAULT false,
    "banReason" TEXT,
    "banExpires" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,
    "managerId" TEXT,
    "awayFrom" TIMESTAMP(3),
    "awayUntil" TIMESTAMP(3),
    "substituteId" TEXT,
    "handOverAt" TIMESTAMP(3),

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "impersonatedBy" TEXT,
    "isFromSignOn" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" TIMESTAMP(3),
    "refreshTokenExpiresAt" TIMESTAMP(3),
    "scope" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Grant_subject_right_idx" ON "Grant"("subject", "right");

-- CreateIndex
CREATE INDEX "AuditEntry_at_idx" ON "AuditEntry"("at");

-- CreateIndex
CREATE INDEX "AuditEntry_action_number_idx" ON "AuditEntry"("action", "number");

-- CreateIndex
CREATE INDEX "AuditEntry_actorEmail_number_idx" ON "AuditEntry"("actorEmail", "number");

-- CreateIndex
CREATE INDEX "AuditEntry_workflowKey_number_idx" ON "AuditEntry"("workflowKey", "number");

-- CreateIndex
CREATE INDEX "AuditEntry_target_number_idx" ON "AuditEntry"("target", "number");

-- CreateIndex
CREATE UNIQUE INDEX "Webhook_token_key" ON "Webhook"("token");

-- CreateIndex
CREATE UNIQUE INDEX "PublicForm_token_key" ON "PublicForm"("token");

-- CreateIndex
CREATE INDEX "Schedule_dueAt_idx" ON "Schedule"("dueAt");

-- CreateIndex
CREATE INDEX "Arrival_workflowKey_source_number_idx" ON "Arrival"("workflowKey", "source", "number");

-- CreateIndex
CREATE INDEX "Tally_endsAt_idx" ON "Tally"("endsAt");

-- CreateIndex
CREATE INDEX "WorkflowEvent_workflowKey_number_idx" ON "WorkflowEvent"("workflowKey", "number");

-- CreateIndex
CREATE UNIQUE INDEX "Version_workflowKey_hash_key" ON "Version"("workflowKey", "hash");

-- CreateIndex
CREATE INDEX "Dependency_kind_name_idx" ON "Dependency"("kind", "name");

-- CreateIndex
CREATE INDEX "Scenario_requestId_idx" ON "Scenario"("requestId");

-- CreateIndex
CREATE UNIQUE INDEX "Scenario_workflowKey_name_key" ON "Scenario"("workflowKey", "name");

-- CreateIndex
CREATE INDEX "ConnectionTurn_connectionName_at_idx" ON "ConnectionTurn"("connectionName", "at");

-- CreateIndex
CREATE INDEX "ConnectionTurn_connectionName_isTaken_at_idx" ON "ConnectionTurn"("connectionName", "isTaken", "at");

-- CreateIndex
CREATE INDEX "ConnectionSignIn_connectionName_idx" ON "ConnectionSignIn"("connectionName");

-- CreateIndex
CREATE INDEX "Operation_connectionName_idx" ON "Operation"("connectionName");

-- CreateIndex
CREATE UNIQUE INDEX "Request_id_key" ON "Request"("id");

-- CreateIndex
CREATE UNIQUE INDEX "Request_idempotencyKey_key" ON "Request"("idempotencyKey");

-- CreateIndex
CREATE INDEX "Request_wakeAt_idx" ON "Request"("wakeAt");

-- CreateIndex
CREATE INDEX "Request_workAt_idx" ON "Request"("workAt");

-- CreateIndex
CREATE INDEX "Request_originId_idx" ON "Request"("originId");

-- CreateIndex
CREATE INDEX "Request_status_number_idx" ON "Request"("status", "number");

-- CreateIndex
CREATE INDEX "Request_workflowKey_number_idx" ON "Request"("workflowKey", "number");

-- CreateIndex
CREATE INDEX "Request_requesterId_number_idx" ON "Request"("requesterId", "number");

-- CreateIndex
CREATE INDEX "Request_requesterId_workflowKey_createdAt_idx" ON "Request"("requesterId", "workflowKey", "createdAt");

-- CreateIndex
CREATE INDEX "Request_workflowKey_createdAt_idx" ON "Request"("workflowKey", "createdAt");

-- CreateIndex
CREATE INDEX "Request_workflowKey_closedAt_idx" ON "Request"("workflowKey", "closedAt");

-- CreateIndex
CREATE INDEX "Request_expiresAt_idx" ON "Request"("expiresAt");

-- CreateIndex
CREATE INDEX "SpentKey_startedAt_idx" ON "SpentKey"("startedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Admission_requestId_key" ON "Admission"("requestId");

-- CreateIndex
CREATE INDEX "Admission_workflowKey_status_priority_turn_number_idx" ON "Admission"("workflowKey", "status", "priority" DESC, "turn", "number");

-- CreateIndex
CREATE INDEX "Admission_workflowKey_key_status_priority_turn_idx" ON "Admission"("workflowKey", "key", "status", "priority", "turn");

-- CreateIndex
CREATE INDEX "Alert_requestId_idx" ON "Alert"("requestId");

-- CreateIndex
CREATE INDEX "File_expiresAt_idx" ON "File"("expiresAt");

-- CreateIndex
CREATE INDEX "File_uploaderId_expiresAt_idx" ON "File"("uploaderId", "expiresAt");

-- CreateIndex
CREATE INDEX "FileUse_fileId_idx" ON "FileUse"("fileId");

-- CreateIndex
CREATE INDEX "Step_status_requestId_idx" ON "Step"("status", "requestId");

-- CreateIndex
CREATE INDEX "Step_lease_idx" ON "Step"("lease");

-- CreateIndex
CREATE INDEX "Step_requestId_parent_iteration_number_idx" ON "Step"("requestId", "parent", "iteration", "number");

-- CreateIndex
CREATE INDEX "Attempt_requestId_step_idx" ON "Attempt"("requestId", "step");

-- CreateIndex
CREATE UNIQUE INDEX "Task_id_key" ON "Task"("id");

-- CreateIndex
CREATE INDEX "Task_assigneeId_status_number_idx" ON "Task"("assigneeId", "status", "number");

-- CreateIndex
CREATE INDEX "Task_assigneeId_status_dueAt_idx" ON "Task"("assigneeId", "status", "dueAt");

-- CreateIndex
CREATE INDEX "Task_assigneeId_closedAt_idx" ON "Task"("assigneeId", "closedAt");

-- CreateIndex
CREATE INDEX "Task_assigneeId_requestNumber_idx" ON "Task"("assigneeId", "requestNumber");

-- CreateIndex
CREATE INDEX "Task_requestId_step_idx" ON "Task"("requestId", "step");

-- CreateIndex
CREATE INDEX "Note_requestId_step_idx" ON "Note"("requestId", "step");

-- CreateIndex
CREATE UNIQUE INDEX "Mail_id_key" ON "Mail"("id");

-- CreateIndex
CREATE INDEX "Mail_dueAt_idx" ON "Mail"("dueAt");

-- CreateIndex
CREATE INDEX "Mail_status_number_idx" ON "Mail"("status", "number");

-- CreateIndex
CREATE INDEX "Mail_kind_number_idx" ON "Mail"("kind", "number");

-- CreateIndex
CREATE INDEX "Mail_requestId_idx" ON "Mail"("requestId");

-- CreateIndex
CREATE INDEX "Incident_requestId_idx" ON "Incident"("requestId");

-- CreateIndex
CREATE UNIQUE INDEX "PasswordLink_tokenHash_key" ON "PasswordLink"("tokenHash");

-- CreateIndex
CREATE INDEX "PasswordLink_userId_idx" ON "PasswordLink"("userId");

-- CreateIndex
CREATE INDEX "Comment_requestId_number_idx" ON "Comment"("requestId", "number");

-- CreateIndex
CREATE INDEX "Membership_userId_idx" ON "Membership"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Apikey_id_key" ON "Apikey"("id");

-- CreateIndex
CREATE UNIQUE INDEX "Apikey_hash_key" ON "Apikey"("hash");

-- CreateIndex
CREATE INDEX "Apikey_ownerId_idx" ON "Apikey"("ownerId");

-- CreateIndex
CREATE UNIQUE INDEX "BulkStart_id_key" ON "BulkStart"("id");

-- CreateIndex
CREATE INDEX "BulkStart_ownerId_workflowKey_idx" ON "BulkStart"("ownerId", "workflowKey");

-- CreateIndex
CREATE INDEX "BulkStart_createdAt_idx" ON "BulkStart"("createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "BulkRow_requestId_key" ON "BulkRow"("requestId");

-- CreateIndex
CREATE INDEX "BulkRow_bulkId_status_row_idx" ON "BulkRow"("bulkId", "status", "row");

-- CreateIndex
CREATE INDEX "BulkRow_hash_idx" ON "BulkRow"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE INDEX "User_handOverAt_idx" ON "User"("handOverAt");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Account_providerId_accountId_key" ON "Account"("providerId", "accountId");

-- CreateIndex
CREATE INDEX "Verification_identifier_idx" ON "Verification"("identifier");

-- AddForeignKey
ALTER TABLE "Grant" ADD CONSTRAINT "Grant_workflowKey_fkey" FOREIGN KEY ("workflowKey") REFERENCES "Workflow"("key") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Webhook" ADD CONSTRAINT "Webhook_workflowKey_fkey" FOREIGN KEY ("workflowKey") REFERENCES "Workflow"("key") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PublicForm" ADD CONSTRAINT "PublicForm_workflowKey_fkey" FOREIGN KEY ("workflowKey") REFERENCES "Workflow"("key") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Schedule" ADD CONSTRAINT "Schedule_workflowKey_fkey" FOREIGN KEY ("workflowKey") REFERENCES "Workflow"("key") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Arrival" ADD CONSTRAINT "Arrival_workflowKey_fkey" FOREIGN KEY ("workflowKey") REFERENCES "Workflow"("key") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WorkflowEvent" ADD CONSTRAINT "WorkflowEvent_workflowKey_fkey" FOREIGN KEY ("workflowKey") REFERENCES "Workflow"("key") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WorkflowEvent" ADD CONSTRAINT "WorkflowEvent_byId_fkey" FOREIGN KEY ("byId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Version" ADD CONSTRAINT "Version_workflowKey_fkey" FOREIGN KEY ("workflowKey") REFERENCES "Workflow"("key") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Version" ADD CONSTRAINT "Version_publishedById_fkey" FOREIGN KEY ("publishedById") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Dependency" ADD CONSTRAINT "Dependency_workflowKey_versionNumber_fkey" FOREIGN KEY ("workflowKey", "versionNumber") REFERENCES "Version"("workflowKey", "number") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Scenario" ADD CONSTRAINT "Scenario_workflowKey_fkey" FOREIGN KEY ("workflowKey") REFERENCES "Workflow"("key") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Scenario" ADD CONSTRAINT "Scenario_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "Request"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Connection" ADD CONSTRAINT "Connection_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ConnectionGrant" ADD CONSTRAINT "ConnectionGrant_connectionName_fkey" FOREIGN KEY ("connectionName") REFERENCES "Connection"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ConnectionGrant" ADD CONSTRAINT "ConnectionGrant_workflowKey_fkey" FOREIGN KEY ("workflowKey") REFERENCES "Workflow"("key") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ConnectionTurn" ADD CONSTRAINT "ConnectionTurn_connectionName_fkey" FOREIGN KEY ("connectionName") REFERENCES "Connection"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ConnectionSignIn" ADD CONSTRAINT "ConnectionSignIn_connectionName_fkey" FOREIGN KEY ("connectionName") REFERENCES "Connection"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Operation" ADD CONSTRAINT "Operation_connectionName_fkey" FOREIGN KEY ("connectionName") REFERENCES "Connection"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Request" ADD CONSTRAINT "Request_workflowKey_versionNumber_fkey" FOREIGN KEY ("workflowKey", "versionNumber") REFERENCES "Version"("workflowKey", "number") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Request" ADD CONSTRAINT "Request_requesterId_fkey" FOREIGN KEY ("requesterId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Admission" ADD CONSTRAINT "Admission_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "Request"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Alert" ADD CONSTRAINT "Alert_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "Request"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RequestData" ADD CONSTRAINT "RequestData_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "Request"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LargeValue" ADD CONSTRAINT "LargeValue_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "Request"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FileContent" ADD CONSTRAINT "FileContent_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "File"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FileUse" ADD CONSTRAINT "FileUse_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "Request"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FileUse" ADD CONSTRAINT "FileUse_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "File"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Step" ADD CONSTRAINT "Step_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "Request"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Attempt" ADD CONSTRAINT "Attempt_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "Request"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "Request"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_assigneeId_fkey" FOREIGN KEY ("assigneeId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_onBehalfOfId_fkey" FOREIGN KEY ("onBehalfOfId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Note" ADD CONSTRAINT "Note_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "Request"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Mail" ADD CONSTRAINT "Mail_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "Request"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Incident" ADD CONSTRAINT "Incident_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "Request"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PasswordLink" ADD CONSTRAINT "PasswordLink_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "Request"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Apikey" ADD CONSTRAINT "Apikey_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BulkRow" ADD CONSTRAINT "BulkRow_bulkId_fkey" FOREIGN KEY ("bulkId") REFERENCES "BulkStart"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BulkRow" ADD CONSTRAINT "BulkRow_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "Request"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "User" ADD CONSTRAINT "User_managerId_fkey" FOREIGN KEY ("managerId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "User" ADD CONSTRAINT "User_substituteId_fkey" FOREIGN KEY ("substituteId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

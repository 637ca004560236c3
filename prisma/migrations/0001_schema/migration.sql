-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateEnum
CREATE TYPE "CardKind" AS ENUM ('code', 'revert', 'rule', 'knowledge');

-- CreateEnum
CREATE TYPE "CardState" AS ENUM ('init', 'planned', 'in_progress', 'review', 'rejected', 'merged', 'closed');

-- CreateEnum
CREATE TYPE "DecisionKind" AS ENUM ('spec', 'plan', 'merge', 'question', 'scope', 'escalation', 'release');

-- CreateEnum
CREATE TYPE "DecisionState" AS ENUM ('open', 'decided', 'withdrawn');

-- CreateEnum
CREATE TYPE "VerdictKind" AS ENUM ('approve', 'revise', 'reject');

-- CreateEnum
CREATE TYPE "VerdictSource" AS ENUM ('person', 'token', 'policy');

-- CreateEnum
CREATE TYPE "ForgeKind" AS ENUM ('github', 'gitlab');

-- CreateEnum
CREATE TYPE "MergeMethod" AS ENUM ('squash', 'rebase', 'merge');

-- CreateEnum
CREATE TYPE "RequestState" AS ENUM ('opening', 'open', 'closed', 'merged');

-- CreateEnum
CREATE TYPE "LandingState" AS ENUM ('pushing', 'landed');

-- CreateEnum
CREATE TYPE "DeployState" AS ENUM ('queued', 'started', 'succeeded', 'failed', 'unknown');

-- CreateEnum
CREATE TYPE "ChannelKind" AS ENUM ('webhook', 'slack', 'feishu', 'mail');

-- CreateEnum
CREATE TYPE "DeliveryState" AS ENUM ('pending', 'sent', 'failed', 'skipped');

-- CreateEnum
CREATE TYPE "MemberRole" AS ENUM ('viewer', 'member', 'approver', 'admin');

-- CreateEnum
CREATE TYPE "TokenScope" AS ENUM ('read', 'write', 'sign', 'admin');

-- CreateEnum
CREATE TYPE "RequirementState" AS ENUM ('draft', 'analysing', 'designing', 'delivering', 'done', 'cancelled');

-- CreateEnum
CREATE TYPE "Size" AS ENUM ('S', 'M', 'L');

-- CreateEnum
CREATE TYPE "Route" AS ENUM ('continue', 'supplement', 'lesson');

-- CreateEnum
CREATE TYPE "Severity" AS ENUM ('P0', 'P1', 'P2');

-- CreateEnum
CREATE TYPE "FindingState" AS ENUM ('open', 'fixed', 'dismissed');

-- CreateEnum
CREATE TYPE "Stage" AS ENUM ('patterns', 'rule', 'lessons', 'survey', 'route', 'spec', 'plan', 'plan_review', 'code', 'review', 'release');

-- CreateEnum
CREATE TYPE "Cause" AS ENUM ('start', 'tasks', 'checks', 'findings', 'comment', 'conflict', 'queue', 'unclear', 'dependency', 'addition');

-- CreateEnum
CREATE TYPE "RunState" AS ENUM ('queued', 'running', 'waiting', 'done', 'cancelled');

-- CreateEnum
CREATE TYPE "Wait" AS ENUM ('decision', 'model', 'budget', 'time');

-- CreateEnum
CREATE TYPE "StepKind" AS ENUM ('prompt', 'reply', 'tool', 'note', 'halt');

-- CreateEnum
CREATE TYPE "Outcome" AS ENUM ('pending', 'ok', 'error', 'refused');

-- CreateTable
CREATE TABLE "Card" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "requirementId" INTEGER,
    "key" TEXT NOT NULL,
    "kind" "CardKind" NOT NULL DEFAULT 'code',
    "title" TEXT NOT NULL,
    "state" "CardState" NOT NULL,
    "blocked" JSONB,
    "paused" BOOLEAN NOT NULL DEFAULT false,
    "branch" TEXT NOT NULL,
    "priority" INTEGER NOT NULL DEFAULT 0,
    "contract" JSONB NOT NULL,
    "contractRevision" INTEGER NOT NULL DEFAULT 1,
    "workflow" TEXT NOT NULL,
    "ruleset" INTEGER NOT NULL,
    "base" TEXT,
    "tip" TEXT,
    "baseBundle" BYTEA,
    "cause" "Cause" NOT NULL DEFAULT 'start',
    "note" TEXT NOT NULL DEFAULT '',
    "tasksDone" INTEGER NOT NULL DEFAULT 0,
    "failedChecks" INTEGER NOT NULL DEFAULT 0,
    "rejections" INTEGER NOT NULL DEFAULT 0,
    "budgetRaises" INTEGER NOT NULL DEFAULT 0,
    "takenBy" TEXT,
    "takeoverBranch" TEXT,
    "coauthors" TEXT[],
    "cleared" BOOLEAN NOT NULL DEFAULT false,
    "landedCommit" TEXT,
    "landedAt" TIMESTAMPTZ(3),
    "unverified" BOOLEAN NOT NULL DEFAULT false,
    "rolledBackAt" TIMESTAMPTZ(3),
    "closeReason" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "movedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Card_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Dependency" (
    "cardId" INTEGER NOT NULL,
    "onId" INTEGER NOT NULL,

    CONSTRAINT "Dependency_pkey" PRIMARY KEY ("cardId","onId")
);

-- CreateTable
CREATE TABLE "CardFile" (
    "cardId" INTEGER NOT NULL,
    "path" TEXT NOT NULL,
    "mode" TEXT,
    "content" BYTEA,

    CONSTRAINT "CardFile_pkey" PRIMARY KEY ("cardId","path")
);

-- CreateTable
CREATE TABLE "Change" (
    "id" SERIAL NOT NULL,
    "cardId" INTEGER NOT NULL,
    "runId" INTEGER,
    "authorId" TEXT,
    "base" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "tree" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "bundle" BYTEA NOT NULL,
    "patch" TEXT NOT NULL,
    "files" JSONB NOT NULL,
    "report" JSONB NOT NULL,
    "evidence" JSONB,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Change_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CheckResult" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "command" TEXT NOT NULL,
    "exitCode" INTEGER,
    "output" TEXT NOT NULL,
    "ms" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "CheckResult_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Comment" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "authorId" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "mentions" TEXT[],
    "runId" INTEGER,
    "delivered" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Comment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Decision" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "kind" "DecisionKind" NOT NULL,
    "subject" TEXT NOT NULL,
    "requirementId" INTEGER,
    "cardId" INTEGER,
    "runId" INTEGER,
    "callId" TEXT,
    "content" JSONB NOT NULL,
    "digest" TEXT NOT NULL,
    "state" "DecisionState" NOT NULL DEFAULT 'open',
    "quorum" INTEGER NOT NULL DEFAULT 1,
    "authors" TEXT[],
    "assigneeId" TEXT,
    "openedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "raisedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "closedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Decision_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verdict" (
    "id" SERIAL NOT NULL,
    "decisionId" INTEGER NOT NULL,
    "verdict" "VerdictKind" NOT NULL,
    "source" "VerdictSource" NOT NULL,
    "userId" TEXT,
    "name" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "comment" TEXT NOT NULL DEFAULT '',
    "option" TEXT NOT NULL DEFAULT '',
    "answer" TEXT NOT NULL DEFAULT '',
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Verdict_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Forge" (
    "projectId" TEXT NOT NULL,
    "kind" "ForgeKind" NOT NULL,
    "address" TEXT NOT NULL,
    "api" TEXT NOT NULL,
    "secrets" TEXT NOT NULL,
    "mayBePrivate" BOOLEAN NOT NULL,
    "lands" BOOLEAN NOT NULL,
    "method" "MergeMethod" NOT NULL,
    "restsUntil" TIMESTAMPTZ(3),
    "lookedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "cursor" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Forge_pkey" PRIMARY KEY ("projectId")
);

-- CreateTable
CREATE TABLE "PullRequest" (
    "cardId" INTEGER NOT NULL,
    "projectId" TEXT NOT NULL,
    "branch" TEXT NOT NULL,
    "state" "RequestState" NOT NULL DEFAULT 'opening',
    "number" INTEGER,
    "url" TEXT,
    "finished" BOOLEAN NOT NULL DEFAULT false,
    "changeId" INTEGER,
    "commit" TEXT,
    "pushedAt" TIMESTAMPTZ(3),
    "tested" JSONB,
    "replaceable" TEXT[],
    "head" TEXT,
    "ci" JSONB NOT NULL DEFAULT '[]',
    "fault" TEXT,
    "heard" TEXT[],
    "stamp" TEXT,

    CONSTRAINT "PullRequest_pkey" PRIMARY KEY ("cardId")
);

-- CreateTable
CREATE TABLE "ImportedIssue" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "dueAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ImportedIssue_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Instance" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "secretFingerprint" TEXT,
    "secret" TEXT,
    "modelKey" TEXT,
    "modelSettings" JSONB NOT NULL DEFAULT '{}',
    "modelWaitUntil" TIMESTAMPTZ(3),
    "modelFailures" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Instance_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Worker" (
    "id" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "pools" TEXT[],
    "maxRuns" INTEGER NOT NULL,
    "draining" BOOLEAN NOT NULL DEFAULT false,
    "startedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "seenAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Worker_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Lesson" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "page" TEXT NOT NULL,
    "content" JSONB NOT NULL,
    "reason" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "origin" TEXT,
    "cardId" INTEGER,
    "fault" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Lesson_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Pattern" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "compared" BOOLEAN NOT NULL DEFAULT false,
    "runId" INTEGER,
    "proposal" JSONB,
    "rule" TEXT,
    "cardId" INTEGER,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Pattern_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Sighting" (
    "id" SERIAL NOT NULL,
    "patternId" INTEGER NOT NULL,
    "findingId" INTEGER,
    "verdictId" INTEGER,
    "subject" TEXT NOT NULL,
    "changeId" INTEGER,
    "text" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Sighting_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Landing" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "state" "LandingState" NOT NULL DEFAULT 'pushing',
    "branch" TEXT NOT NULL,
    "from" TEXT NOT NULL,
    "to" TEXT NOT NULL,
    "bundle" BYTEA,
    "cardIds" INTEGER[],
    "commits" JSONB NOT NULL,
    "checks" JSONB NOT NULL,
    "requestId" INTEGER,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Landing_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Branch" (
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tip" TEXT NOT NULL,
    "landed" TEXT,
    "codeOwners" TEXT NOT NULL,

    CONSTRAINT "Branch_pkey" PRIMARY KEY ("projectId","name")
);

-- CreateTable
CREATE TABLE "Together" (
    "cardId" INTEGER NOT NULL,
    "group" TEXT NOT NULL,

    CONSTRAINT "Together_pkey" PRIMARY KEY ("cardId")
);

-- CreateTable
CREATE TABLE "CiToken" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "CiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Rollback" (
    "revertId" INTEGER NOT NULL,
    "cardId" INTEGER NOT NULL,

    CONSTRAINT "Rollback_pkey" PRIMARY KEY ("revertId","cardId")
);

-- CreateTable
CREATE TABLE "Receipt" (
    "cardId" INTEGER NOT NULL,
    "projectId" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "envelope" TEXT NOT NULL,
    "published" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Receipt_pkey" PRIMARY KEY ("cardId")
);

-- CreateTable
CREATE TABLE "SigningKey" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "privateKey" TEXT NOT NULL,
    "retired" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "SigningKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DeployTarget" (
    "projectId" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "isTrusted" BOOLEAN NOT NULL,

    CONSTRAINT "DeployTarget_pkey" PRIMARY KEY ("projectId")
);

-- CreateTable
CREATE TABLE "Deploy" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "cardIds" INTEGER[],
    "state" "DeployState" NOT NULL DEFAULT 'queued',
    "link" TEXT,
    "output" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "Deploy_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Tally" (
    "cardId" INTEGER NOT NULL,
    "projectId" TEXT NOT NULL,
    "endedAt" TIMESTAMPTZ(3) NOT NULL,
    "merged" BOOLEAN NOT NULL,
    "workflow" TEXT NOT NULL,
    "ruleset" INTEGER NOT NULL,
    "roles" TEXT[],
    "models" TEXT[],
    "agentsMs" DOUBLE PRECISION NOT NULL,
    "checksMs" DOUBLE PRECISION NOT NULL,
    "queueMs" DOUBLE PRECISION NOT NULL,
    "peopleMs" DOUBLE PRECISION NOT NULL,
    "rounds" INTEGER NOT NULL,
    "rejections" INTEGER NOT NULL,
    "escalations" INTEGER NOT NULL,
    "contextTokens" INTEGER NOT NULL,

    CONSTRAINT "Tally_pkey" PRIMARY KEY ("cardId")
);

-- CreateTable
CREATE TABLE "Channel" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "kind" "ChannelKind" NOT NULL,
    "name" TEXT NOT NULL,
    "host" TEXT NOT NULL DEFAULT '',
    "secrets" TEXT,
    "mayBePrivate" BOOLEAN NOT NULL DEFAULT false,
    "types" TEXT[],
    "language" TEXT NOT NULL DEFAULT 'en',
    "cursor" INTEGER NOT NULL,
    "paused" BOOLEAN NOT NULL DEFAULT false,
    "restsUntil" TIMESTAMPTZ(3),

    CONSTRAINT "Channel_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" SERIAL NOT NULL,
    "messageId" TEXT NOT NULL,
    "channelId" INTEGER NOT NULL,
    "seq" INTEGER,
    "type" TEXT NOT NULL,
    "subject" TEXT,
    "userId" TEXT,
    "state" "DeliveryState" NOT NULL DEFAULT 'pending',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "result" TEXT NOT NULL DEFAULT '',
    "dueAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "admin" BOOLEAN NOT NULL DEFAULT false,
    "language" TEXT NOT NULL DEFAULT 'en',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Member" (
    "projectId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "role" "MemberRole" NOT NULL,

    CONSTRAINT "Member_pkey" PRIMARY KEY ("projectId","userId")
);

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "scopes" "TokenScope"[],
    "project" TEXT,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Token_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "inviterId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "role" "MemberRole" NOT NULL,
    "note" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ResetLink" (
    "userId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "ResetLink_pkey" PRIMARY KEY ("userId")
);

-- CreateTable
CREATE TABLE "Attempts" (
    "key" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Attempts_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "KeptCall" (
    "key" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "answer" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "KeptCall_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Project" (
    "id" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "branch" TEXT NOT NULL,
    "secrets" TEXT,
    "settings" JSONB NOT NULL,
    "publicOnly" BOOLEAN NOT NULL DEFAULT false,
    "trustedHosts" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "demo" BOOLEAN NOT NULL DEFAULT false,
    "paused" BOOLEAN NOT NULL DEFAULT false,
    "tip" TEXT,
    "ruleset" INTEGER,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastRequirement" INTEGER NOT NULL DEFAULT 0,
    "lastCard" INTEGER NOT NULL DEFAULT 0,
    "lastEvent" INTEGER NOT NULL DEFAULT 0,
    "lastHash" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "Project_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Ruleset" (
    "projectId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "commit" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "files" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Ruleset_pkey" PRIMARY KEY ("projectId","number")
);

-- CreateTable
CREATE TABLE "Event" (
    "projectId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "type" TEXT NOT NULL,
    "actor" JSONB NOT NULL,
    "subject" TEXT,
    "ruleset" INTEGER,
    "data" JSONB NOT NULL,
    "previous" TEXT NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("projectId","seq")
);

-- CreateTable
CREATE TABLE "Spend" (
    "projectId" TEXT NOT NULL,
    "day" DATE NOT NULL,
    "usd" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "unpriced" BOOLEAN NOT NULL DEFAULT false,
    "budgetRaises" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Spend_pkey" PRIMARY KEY ("projectId","day")
);

-- CreateTable
CREATE TABLE "Requirement" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "state" "RequirementState" NOT NULL,
    "size" "Size",
    "sizeFixed" BOOLEAN NOT NULL DEFAULT false,
    "designRounds" INTEGER NOT NULL DEFAULT 0,
    "workflow" TEXT NOT NULL,
    "branch" TEXT NOT NULL,
    "priority" INTEGER NOT NULL DEFAULT 0,
    "authorId" TEXT,
    "origin" TEXT,
    "route" "Route",
    "routedTo" TEXT,
    "budgetRaises" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Requirement_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Spec" (
    "id" SERIAL NOT NULL,
    "requirementId" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,
    "content" JSONB NOT NULL,
    "digest" TEXT NOT NULL,
    "author" TEXT NOT NULL DEFAULT '',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "signedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Spec_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Plan" (
    "id" SERIAL NOT NULL,
    "requirementId" INTEGER NOT NULL,
    "specId" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,
    "content" JSONB NOT NULL,
    "facts" JSONB NOT NULL,
    "digest" TEXT NOT NULL,
    "guarded" TEXT,
    "author" TEXT NOT NULL DEFAULT '',
    "ruleset" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "signedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Plan_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Addition" (
    "id" SERIAL NOT NULL,
    "requirementId" INTEGER NOT NULL,
    "author" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Addition_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Attachment" (
    "id" SERIAL NOT NULL,
    "requirementId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "Attachment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Round" (
    "id" SERIAL NOT NULL,
    "changeId" INTEGER,
    "planId" INTEGER,
    "runId" INTEGER,
    "reviewer" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "summary" TEXT NOT NULL,
    "criteria" JSONB NOT NULL,
    "passed" BOOLEAN NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Round_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Finding" (
    "id" SERIAL NOT NULL,
    "roundId" INTEGER NOT NULL,
    "severity" "Severity" NOT NULL,
    "title" TEXT NOT NULL,
    "file" TEXT NOT NULL,
    "line" INTEGER NOT NULL,
    "quote" TEXT NOT NULL,
    "confidence" INTEGER NOT NULL,
    "consequence" TEXT NOT NULL,
    "suggestion" TEXT NOT NULL,
    "state" "FindingState" NOT NULL DEFAULT 'open',
    "reason" TEXT,

    CONSTRAINT "Finding_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "requirementId" INTEGER,
    "cardId" INTEGER,
    "stage" "Stage" NOT NULL,
    "cause" "Cause" NOT NULL DEFAULT 'start',
    "note" TEXT NOT NULL DEFAULT '',
    "role" TEXT,
    "model" TEXT,
    "commit" TEXT,
    "ruleset" INTEGER,
    "state" "RunState" NOT NULL DEFAULT 'queued',
    "waitsFor" "Wait",
    "waitUntil" TIMESTAMPTZ(3),
    "attempt" INTEGER NOT NULL DEFAULT 0,
    "workerId" TEXT,
    "stepCount" INTEGER NOT NULL DEFAULT 0,
    "inputTokens" INTEGER NOT NULL DEFAULT 0,
    "cacheReadTokens" INTEGER NOT NULL DEFAULT 0,
    "cacheWriteTokens" INTEGER NOT NULL DEFAULT 0,
    "outputTokens" INTEGER NOT NULL DEFAULT 0,
    "costUsd" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "unpriced" BOOLEAN NOT NULL DEFAULT false,
    "reservedUsd" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "reservedTokens" INTEGER NOT NULL DEFAULT 0,
    "activeMs" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Step" (
    "runId" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "kind" "StepKind" NOT NULL,
    "body" TEXT NOT NULL,
    "text" TEXT NOT NULL DEFAULT '',
    "tool" TEXT,
    "callId" TEXT,
    "input" TEXT,
    "images" JSONB,
    "outcome" "Outcome" NOT NULL DEFAULT 'ok',
    "facts" JSONB NOT NULL DEFAULT '{}',
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Step_pkey" PRIMARY KEY ("runId","index")
);

-- CreateTable
CREATE TABLE "Seen" (
    "userId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "mark" TEXT NOT NULL,

    CONSTRAINT "Seen_pkey" PRIMARY KEY ("userId","projectId","subject","mark")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" TIMESTAMPTZ(3),
    "refreshTokenExpiresAt" TIMESTAMPTZ(3),
    "scope" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SignOnProvider" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "provider" TEXT NOT NULL,

    CONSTRAINT "SignOnProvider_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ToolServer" (
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "secrets" TEXT NOT NULL,
    "offered" JSONB NOT NULL,
    "tools" TEXT[],
    "roles" TEXT[],

    CONSTRAINT "ToolServer_pkey" PRIMARY KEY ("projectId","name")
);

-- CreateIndex
CREATE INDEX "Card_projectId_id_idx" ON "Card"("projectId", "id");

-- CreateIndex
CREATE INDEX "Card_projectId_state_id_idx" ON "Card"("projectId", "state", "id");

-- CreateIndex
CREATE INDEX "Card_projectId_landedAt_idx" ON "Card"("projectId", "landedAt");

-- CreateIndex
CREATE INDEX "Card_requirementId_idx" ON "Card"("requirementId");

-- CreateIndex
CREATE UNIQUE INDEX "Card_projectId_key_key" ON "Card"("projectId", "key");

-- CreateIndex
CREATE INDEX "Dependency_onId_idx" ON "Dependency"("onId");

-- CreateIndex
CREATE INDEX "Change_cardId_id_idx" ON "Change"("cardId", "id");

-- CreateIndex
CREATE INDEX "CheckResult_projectId_digest_idx" ON "CheckResult"("projectId", "digest");

-- CreateIndex
CREATE INDEX "Comment_projectId_subject_id_idx" ON "Comment"("projectId", "subject", "id");

-- CreateIndex
CREATE INDEX "Comment_runId_idx" ON "Comment"("runId");

-- CreateIndex
CREATE INDEX "Decision_projectId_state_id_idx" ON "Decision"("projectId", "state", "id");

-- CreateIndex
CREATE INDEX "Decision_projectId_subject_idx" ON "Decision"("projectId", "subject");

-- CreateIndex
CREATE INDEX "Decision_requirementId_idx" ON "Decision"("requirementId");

-- CreateIndex
CREATE INDEX "Decision_cardId_idx" ON "Decision"("cardId");

-- CreateIndex
CREATE INDEX "Decision_runId_idx" ON "Decision"("runId");

-- CreateIndex
CREATE UNIQUE INDEX "Verdict_decisionId_userId_key" ON "Verdict"("decisionId", "userId");

-- CreateIndex
CREATE INDEX "PullRequest_projectId_finished_idx" ON "PullRequest"("projectId", "finished");

-- CreateIndex
CREATE UNIQUE INDEX "ImportedIssue_projectId_key_key" ON "ImportedIssue"("projectId", "key");

-- CreateIndex
CREATE INDEX "Lesson_projectId_id_idx" ON "Lesson"("projectId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Pattern_runId_key" ON "Pattern"("runId");

-- CreateIndex
CREATE UNIQUE INDEX "Pattern_cardId_key" ON "Pattern"("cardId");

-- CreateIndex
CREATE INDEX "Pattern_projectId_id_idx" ON "Pattern"("projectId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Sighting_findingId_key" ON "Sighting"("findingId");

-- CreateIndex
CREATE UNIQUE INDEX "Sighting_verdictId_key" ON "Sighting"("verdictId");

-- CreateIndex
CREATE INDEX "Sighting_patternId_idx" ON "Sighting"("patternId");

-- CreateIndex
CREATE INDEX "Landing_projectId_state_id_idx" ON "Landing"("projectId", "state", "id");

-- CreateIndex
CREATE INDEX "Together_group_idx" ON "Together"("group");

-- CreateIndex
CREATE UNIQUE INDEX "CiToken_hash_key" ON "CiToken"("hash");

-- CreateIndex
CREATE INDEX "CiToken_projectId_idx" ON "CiToken"("projectId");

-- CreateIndex
CREATE INDEX "Rollback_cardId_idx" ON "Rollback"("cardId");

-- CreateIndex
CREATE INDEX "Receipt_projectId_published_idx" ON "Receipt"("projectId", "published");

-- CreateIndex
CREATE INDEX "Deploy_projectId_id_idx" ON "Deploy"("projectId", "id");

-- CreateIndex
CREATE INDEX "Tally_projectId_endedAt_idx" ON "Tally"("projectId", "endedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Channel_projectId_kind_name_key" ON "Channel"("projectId", "kind", "name");

-- CreateIndex
CREATE INDEX "Delivery_channelId_id_idx" ON "Delivery"("channelId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE INDEX "Member_userId_idx" ON "Member"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- CreateIndex
CREATE INDEX "Token_userId_idx" ON "Token"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_hash_key" ON "Invitation"("hash");

-- CreateIndex
CREATE INDEX "Invitation_projectId_idx" ON "Invitation"("projectId");

-- CreateIndex
CREATE UNIQUE INDEX "ResetLink_hash_key" ON "ResetLink"("hash");

-- CreateIndex
CREATE INDEX "KeptCall_createdAt_idx" ON "KeptCall"("createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Project_slug_key" ON "Project"("slug");

-- CreateIndex
CREATE INDEX "Event_projectId_subject_seq_idx" ON "Event"("projectId", "subject", "seq");

-- CreateIndex
CREATE INDEX "Event_projectId_type_seq_idx" ON "Event"("projectId", "type", "seq");

-- CreateIndex
CREATE INDEX "Event_projectId_at_seq_idx" ON "Event"("projectId", "at", "seq");

-- CreateIndex
CREATE INDEX "Requirement_projectId_id_idx" ON "Requirement"("projectId", "id");

-- CreateIndex
CREATE INDEX "Requirement_projectId_state_id_idx" ON "Requirement"("projectId", "state", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Requirement_projectId_key_key" ON "Requirement"("projectId", "key");

-- CreateIndex
CREATE INDEX "Spec_signedAt_idx" ON "Spec"("signedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Spec_requirementId_revision_key" ON "Spec"("requirementId", "revision");

-- CreateIndex
CREATE INDEX "Plan_signedAt_idx" ON "Plan"("signedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Plan_requirementId_revision_key" ON "Plan"("requirementId", "revision");

-- CreateIndex
CREATE INDEX "Addition_requirementId_idx" ON "Addition"("requirementId");

-- CreateIndex
CREATE INDEX "Attachment_requirementId_idx" ON "Attachment"("requirementId");

-- CreateIndex
CREATE UNIQUE INDEX "Round_runId_key" ON "Round"("runId");

-- CreateIndex
CREATE INDEX "Round_changeId_idx" ON "Round"("changeId");

-- CreateIndex
CREATE INDEX "Round_planId_idx" ON "Round"("planId");

-- CreateIndex
CREATE INDEX "Finding_roundId_idx" ON "Finding"("roundId");

-- CreateIndex
CREATE INDEX "Run_projectId_state_id_idx" ON "Run"("projectId", "state", "id");

-- CreateIndex
CREATE INDEX "Run_projectId_createdAt_idx" ON "Run"("projectId", "createdAt");

-- CreateIndex
CREATE INDEX "Run_requirementId_idx" ON "Run"("requirementId");

-- CreateIndex
CREATE INDEX "Run_cardId_idx" ON "Run"("cardId");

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
ALTER TABLE "Card" ADD CONSTRAINT "Card_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Card" ADD CONSTRAINT "Card_requirementId_fkey" FOREIGN KEY ("requirementId") REFERENCES "Requirement"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Dependency" ADD CONSTRAINT "Dependency_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Dependency" ADD CONSTRAINT "Dependency_onId_fkey" FOREIGN KEY ("onId") REFERENCES "Card"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CardFile" ADD CONSTRAINT "CardFile_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Change" ADD CONSTRAINT "Change_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_requirementId_fkey" FOREIGN KEY ("requirementId") REFERENCES "Requirement"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Verdict" ADD CONSTRAINT "Verdict_decisionId_fkey" FOREIGN KEY ("decisionId") REFERENCES "Decision"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Lesson" ADD CONSTRAINT "Lesson_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pattern" ADD CONSTRAINT "Pattern_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pattern" ADD CONSTRAINT "Pattern_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Sighting" ADD CONSTRAINT "Sighting_patternId_fkey" FOREIGN KEY ("patternId") REFERENCES "Pattern"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Sighting" ADD CONSTRAINT "Sighting_findingId_fkey" FOREIGN KEY ("findingId") REFERENCES "Finding"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_channelId_fkey" FOREIGN KEY ("channelId") REFERENCES "Channel"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Member" ADD CONSTRAINT "Member_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Member" ADD CONSTRAINT "Member_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Token" ADD CONSTRAINT "Token_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invitation" ADD CONSTRAINT "Invitation_inviterId_fkey" FOREIGN KEY ("inviterId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ResetLink" ADD CONSTRAINT "ResetLink_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Requirement" ADD CONSTRAINT "Requirement_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Requirement" ADD CONSTRAINT "Requirement_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Spec" ADD CONSTRAINT "Spec_requirementId_fkey" FOREIGN KEY ("requirementId") REFERENCES "Requirement"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Plan" ADD CONSTRAINT "Plan_requirementId_fkey" FOREIGN KEY ("requirementId") REFERENCES "Requirement"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Plan" ADD CONSTRAINT "Plan_specId_fkey" FOREIGN KEY ("specId") REFERENCES "Spec"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Addition" ADD CONSTRAINT "Addition_requirementId_fkey" FOREIGN KEY ("requirementId") REFERENCES "Requirement"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Attachment" ADD CONSTRAINT "Attachment_requirementId_fkey" FOREIGN KEY ("requirementId") REFERENCES "Requirement"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Round" ADD CONSTRAINT "Round_changeId_fkey" FOREIGN KEY ("changeId") REFERENCES "Change"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Round" ADD CONSTRAINT "Round_planId_fkey" FOREIGN KEY ("planId") REFERENCES "Plan"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Round" ADD CONSTRAINT "Round_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Finding" ADD CONSTRAINT "Finding_roundId_fkey" FOREIGN KEY ("roundId") REFERENCES "Round"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_requirementId_fkey" FOREIGN KEY ("requirementId") REFERENCES "Requirement"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Step" ADD CONSTRAINT "Step_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

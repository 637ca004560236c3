-- What Prisma's schema can't say.

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Event"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Verdict"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Ruleset"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

ALTER TABLE "Instance" ADD CONSTRAINT one_row CHECK (id = 1);
INSERT INTO "Instance" (id) VALUES (1);

-- Metrics read a period, never the whole history.
CREATE INDEX "Card_ended" ON "Card" ("projectId", coalesce("landedAt", "movedAt"))
  WHERE state IN ('merged', 'closed');
CREATE INDEX "Event_refused" ON "Event" ("projectId", at) WHERE type = 'tool.refused';
CREATE INDEX "Event_failed_checks" ON "Event" ("projectId", at)
  WHERE type = 'change.checked' AND data ->> 'passed' = 'false';

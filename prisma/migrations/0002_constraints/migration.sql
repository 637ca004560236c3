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

CREATE INDEX "Event_actor_name" ON "Event" ("projectId", lower(actor ->> 'name'), seq);
CREATE INDEX "Event_actor_kind" ON "Event" ("projectId", (actor ->> 'kind'), seq);
CREATE INDEX "Event_actor_id" ON "Event" ("projectId", lower(actor ->> 'id'), seq)
  WHERE lower(actor ->> 'id') IS NOT NULL;

ALTER TABLE "Instance" ADD CONSTRAINT one_row CHECK (id = 1);
INSERT INTO "Instance" (id) VALUES (1);

-- Metrics read a period, never the whole history.
CREATE INDEX "Card_ended" ON "Card" ("projectId", coalesce("landedAt", "movedAt"))
  WHERE state IN ('merged', 'closed');
CREATE INDEX "Event_refused" ON "Event" ("projectId", at) WHERE type = 'tool.refused';
CREATE INDEX "Event_failed_checks" ON "Event" ("projectId", at)
  WHERE type = 'change.checked' AND data ->> 'passed' = 'false';

-- The words that a search finds: as written, by their English stems and the parts of camelCase
-- names, and Chinese character by character. Its cost keeps the planner to the indexes.
CREATE FUNCTION search_words(text) RETURNS tsvector
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE COST 100000 AS $$
DECLARE
  letters text := regexp_replace(
    left($1, 60000), '[^A-Za-z0-9\u00c0-\u1fff\u3040-\u9fff\uac00-\ud7af]+', ' ', 'g');
  words text := regexp_replace(letters, '[\u3040-\u9fff]', ' \& ', 'g');
  parts text := regexp_replace(words, '([a-z])([A-Z])', '\1 \2', 'g');
BEGIN
  RETURN strip(to_tsvector('simple', words) || to_tsvector('english', parts));
END $$;

CREATE INDEX "Requirement_words" ON "Requirement" USING gin (search_words(title || ' ' || body));
CREATE INDEX "Card_words" ON "Card" USING gin (search_words(
  title || ' ' || coalesce(contract ->> 'goal', '') || ' '
    || translate(coalesce(contract ->> 'criteria', ''), '[]"', '')
));
CREATE INDEX "Finding_words" ON "Finding" USING gin (search_words(
  title || ' ' || consequence || ' ' || suggestion || ' ' || file
));

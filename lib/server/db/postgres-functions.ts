// With these, the commit of any number of requests is one statement, whose plans PostgreSQL keeps.
import { Prisma } from './generated/postgresql/client'

/** A table's columns, apart from those named. */
function columnsOf(fields: Record<string, string>, ...others: string[]): string {
  const names = Object.keys(fields).filter((name) => !others.includes(name))
  return `"${names.join('", "')}"`
}

const NEW_REQUEST = columnsOf(Prisma.RequestScalarFieldEnum, 'number')
const CHANGED_REQUEST = columnsOf(Prisma.RequestScalarFieldEnum, 'number', 'id')
const CHANGED_DATA = columnsOf(Prisma.RequestDataScalarFieldEnum, 'requestId')
const CHANGED_STEP = columnsOf(Prisma.StepScalarFieldEnum, 'requestId', 'number')
const NEW_ATTEMPT = columnsOf(Prisma.AttemptScalarFieldEnum, 'number')

/**
 * A plan that is kept may have been made while a table was small, and must not read all of it once it has grown.
 * Forbidding that makes some plans look so costly that they would be compiled.
 */
export const BY_INDEX = 'SET enable_seqscan = off; SET jit = off'

function insertWritten(list: string, table: string, columns?: string, onConflict = ''): string {
  return `IF batch->'${list}' <> '[]' THEN
    INSERT INTO "${table}" ${columns ? `(${columns})` : ''}
    SELECT ${columns ?? '*'} FROM jsonb_populate_recordset(NULL::"${table}", batch->'${list}')
    WHERE "requestId" = ANY (written) ${onConflict};
  END IF;`
}

/** They are made again at every start, after the migrations, since they follow the schema. */
export const FUNCTIONS = `
CREATE OR REPLACE FUNCTION change_job(job jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  key text := (job->>'task') || ' ' || (job->>'requestId');
BEGIN
  IF job->>'runAt' IS NULL THEN
    PERFORM graphile_worker.remove_job(key);
  ELSE
    PERFORM graphile_worker.add_job(
      job->>'task', json_build_object('request', job->>'requestId'),
      run_at => (job->>'runAt')::timestamptz, job_key => key);
  END IF;
END $$;

CREATE OR REPLACE FUNCTION write_requests(batch jsonb, lock_patience text) RETURNS text[] LANGUAGE plpgsql
${BY_INDEX.replace(';', '')} SET lock_timeout = 0 AS $$
DECLARE
  written text[] := '{}';
  change jsonb;
BEGIN
  PERFORM set_config('lock_timeout', lock_patience, true);
  IF batch->'newRequests' <> '[]' THEN
    WITH added AS (
      INSERT INTO "Request" (${NEW_REQUEST})
      SELECT ${NEW_REQUEST} FROM jsonb_populate_recordset(NULL::"Request", batch->'newRequests')
      ON CONFLICT ("idempotencyKey") DO NOTHING RETURNING "id")
    SELECT coalesce(array_agg("id"), '{}') INTO written FROM added;
  END IF;
  ${insertWritten('newData', 'RequestData')}

  FOR change IN SELECT jsonb_array_elements(batch->'changed') LOOP
    UPDATE "Request" r
    SET (${CHANGED_REQUEST}) = (SELECT ${CHANGED_REQUEST} FROM jsonb_populate_record(r, change->'request'))
    WHERE r."id" = change->>'id' AND r."revision" = (change->'revision')::integer;
    CONTINUE WHEN NOT FOUND;
    written := written || (change->>'id');
    UPDATE "RequestData" d
    SET (${CHANGED_DATA}) = (SELECT ${CHANGED_DATA} FROM jsonb_populate_record(d, change->'data'))
    WHERE d."requestId" = change->>'id';
  END LOOP;

  FOR change IN SELECT jsonb_array_elements(batch->'changedSteps') LOOP
    CONTINUE WHEN change->>'requestId' <> ALL (written);
    UPDATE "Step" s SET (${CHANGED_STEP}) = (SELECT ${CHANGED_STEP} FROM jsonb_populate_record(s, change))
    WHERE s."requestId" = change->>'requestId' AND s."number" = (change->'number')::integer;
  END LOOP;
  ${insertWritten('newSteps', 'Step')}
  ${insertWritten('attempts', 'Attempt', NEW_ATTEMPT)}
  ${insertWritten('values', 'LargeValue', undefined, 'ON CONFLICT DO NOTHING')}

  IF batch->'jobs' <> '[]' THEN
    PERFORM change_job(job) FROM jsonb_array_elements(batch->'jobs') job WHERE job->>'requestId' = ANY (written);
  END IF;
  RETURN written;
END $$`

import { expect, test } from 'vitest'
import { query } from '../kinds/query'
import { looksLikeRead, surveySql } from './sql'

test.each([
  ['SELECT $1, \'$2\', "$3" -- $4\n, $5', [1, 5]],
  ["SELECT 'it''s $2', E'it\\'s $3', 'back\\', $1", [1]],
  ['SELECT /* $2 /* nested $3 */ $4 */ $1', [1]],
  ['SELECT $$ $2 $$, $tag$ $$ $3 $tag$, price$4, größe$5, $1::int, $10', [1, 10]],
  ["SELECT type'\\', $1", [1]],
])('the parameters of %j are %j', (sql, used) => {
  expect(surveySql(sql)).toMatchObject({ parameters: new Set(used), statements: 1, isUnclosed: false })
})

test.each([
  ['select * from orders', true],
  ['/* INSERT */ (SELECT \'delete\', "update", updated_at FROM orders)', true],
  ['WITH late AS (SELECT 1) TABLE late', true],
  ['WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone', false],
  ['SELECT * FROM orders FOR UPDATE', false],
  ['SELECT * INTO copy FROM orders', false],
  ['CALL pay($1)', false],
])('%j looks like a read: %s', (sql, expected) => expect(looksLikeRead(sql)).toBe(expected))

const complaintsAbout = (sql, parameters) =>
  query.config.safeParse({ connection: 'db', sql, parameters }).error?.issues.map(({ message }) => message)

test.each([
  ["SELECT * FROM people WHERE name = '{{ input.name }}'", [], /Write \$1 there/],
  ['SELECT $1, $2', ['1'], /a value for \$2/],
  ['SELECT $2', ['1', '2'], /\$1, which the statement does not use/],
  ["SELECT '$1'", ['1'], /outside quotes/],
  ['SELECT $0', [], /count from \$1/],
  ['SELECT 1; DROP TABLE people', [], /a single one/],
  ["SELECT 'open", [], /never closed/],
  ['-- nothing;', [], /empty/],
  ['commit', [], /transaction of its own/],
  ['COPY people TO STDOUT', [], /cannot be COPY/],
])('%j with %j is refused', (sql, parameters, complaint) => {
  expect(complaintsAbout(sql, parameters)).toEqual([expect.stringMatching(complaint)])
})

test('a statement may end with a semicolon and a comment', () => {
  expect(complaintsAbout("SELECT ';', $1; -- done", ['1'])).toBeUndefined()
})

import { describe, expect, test } from 'vitest'
import { evaluate } from '../expression/evaluate'
import { parseExpression, parseTemplate } from '../expression/parse'
import { renderText } from '../expression/render'
import { action } from '../nodes/kinds/action'
import { CurlError, readCurl } from './index'

const NOTHING = { read: () => undefined, now: 0, maxSize: 1e6 }
const URL = 'https://shop.test/a'

/** The settings, with the body as the value that it gives. */
function paste(command) {
  const { settings, ...rest } = readCurl(command)
  action.config.parse(settings)
  return { ...settings, ...(settings.body && { body: evaluate(parseExpression(settings.body), NOTHING) }), ...rest }
}

describe('quoting', () => {
  const body = { note: 'It\'s "50%" & more!\n', path: 'C:\\a', café: 1 }
  const expected = { method: 'POST', url: URL, query: { x: '1', y: '2' }, body, notes: [] }

  test.each([
    [
      'bash, as browsers write it',
      String.raw`curl '${URL}?x=1&y=2' \
  -H 'content-type: application/json' \
  --data-raw $'{"note":"It\'s \\"50%\\" & more\u0021\\n","path":"C:\\\\a","caf\xe9":1}' --compressed`,
    ],
    [
      'bash, as people write it',
      String.raw`$ curl -sSLXPOST ${URL}?x=1\&y=2 --json '{"note":"It'\''s \"50%\" & more!\n",'"\"path\":\"C:\\\\a\",\"café\":1}"`,
    ],
    [
      'cmd, as browsers write it',
      String.raw`curl ^"${URL}?x=1^&y=2^" ^
  -H ^"content-type: application/json^" ^
  --data-raw ^"^{^\^"note^\^":^\^"It's ^\^\^\^"50^%^\^\^\^" ^& more^!^\^\n^\^",^

^\^"path^\^":^\^"C:^\^\^\^\a^\^",^\^"caf^é^\^":1^}^"`.replaceAll('\n', '\r\n'),
    ],
    [
      'cmd, with doubled quotes',
      String.raw`curl.exe "${URL}?x=1&y=2" ^
  --json "{""note"":""It's \\\"50%\\\" & more!\n"",""path"":""C:\\a"",""café"":1}"`,
    ],
  ])('of %s', (_, command) => {
    expect(paste(command)).toMatchObject(expected)
  })
})

test.each([
  [`curl shop.test`, { method: 'GET', url: 'http://shop.test' }],
  [`curl -I --url ${URL}#top`, { method: 'HEAD', url: URL }],
  [`curl --request delete ${URL}`, { method: 'DELETE' }],
  [`curl ${URL} -d a=1+2 -d b=%26 -d b=x`, { method: 'POST', bodyType: 'form', body: { a: '1 2', b: ['&', 'x'] } }],
  [`curl ${URL} --data-urlencode 'q=a+b & c@d'`, { bodyType: 'form', body: { q: 'a+b & c@d' } }],
  [`curl -G ${URL}?a=1 -d b=2 --data-urlencode 'a=x y'`, { method: 'GET', query: { a: '{{ ["1", "x y"] }}', b: '2' } }],
  [`curl '${URL}?flag&a=%FF'`, { url: `${URL}?flag&a=%FF` }],
  [
    `curl ${URL} -F a=1 --form 'b="x;y"' --form-string c=@x`,
    { bodyType: 'multipart', body: { a: '1', b: 'x;y', c: '@x' } },
  ],
  [
    `curl ${URL} --json '{"id": 9007199254740993}'`,
    { body: { id: 9007199254740993n }, headers: { Accept: 'application/json' } },
  ],
  [
    `curl ${URL} -H 'Content-Type: text/xml' -d '<a/>'`,
    { bodyType: 'text', body: '<a/>', headers: { 'Content-Type': 'text/xml' } },
  ],
  [
    `curl ${URL} -A probe -H 'X-A: 1' -H 'x-a: 2' -H 'X-B;'`,
    { headers: { 'User-Agent': 'probe', 'X-A': '1, 2', 'X-B': '' } },
  ],
])('%s', (command, expected) => {
  expect(paste(command)).toMatchObject(expected)
})

test('pasted braces stay text', () => {
  const pasted = paste(`curl '${URL}/{{id}}?q={{{input.a}}}' -H 'X-A: {{ vars }}' --json '{"a":"{{ b }}"}'`)
  const texts = [pasted.url, pasted.query.q, pasted.headers['X-A']].map((text) =>
    renderText(parseTemplate(text), NOTHING),
  )
  expect([...texts, pasted.body.a]).toEqual([`${URL}/{{id}}`, '{{{input.a}}}', '{{ vars }}', '{{ b }}'])
})

describe('a credential', () => {
  test.each([
    [`${URL} -H 'Authorization: Bearer s3cret'`, { auth: { type: 'bearer' }, secrets: { token: 's3cret' } }],
    [`${URL} -u ada:s3cret:x`, { auth: { type: 'basic' }, secrets: { username: 'ada', password: 's3cret:x' } }],
    [
      'https://ada:s3cret%40@shop.test/a',
      { auth: { type: 'basic' }, secrets: { username: 'ada', password: 's3cret@' } },
    ],
    [
      `${URL} -H 'X-API-Key: s3cret'`,
      { auth: { type: 'api_key', in: 'header', name: 'X-API-Key' }, secrets: { key: 's3cret' } },
    ],
    [
      `'${URL}?flag&apiKey=s3cret'`,
      { auth: { type: 'api_key', in: 'query', name: 'apiKey' }, secrets: { key: 's3cret' } },
    ],
    [`${URL} -b session=s3cret`, undefined],
    [`${URL} -d client_secret=s3cret -d a=1`, undefined],
    [`${URL} --json '{"user": {"password": "s3cret"}}'`, undefined],
  ])('in %s is named, and stays out of the settings', (rest, signIn) => {
    const pasted = readCurl(`curl ${rest}`)
    expect(JSON.stringify([pasted.settings, pasted.credentials, pasted.notes])).not.toContain('s3cret')
    expect(pasted.credentials).toHaveLength(1)
    expect(pasted.signIn).toEqual(signIn)
  })

  test('is seen in a name that only holds a word of paging', () => {
    const command = `curl ${URL} -H 'X-PagerDuty-Token: a' -d nextcloud_password=b`
    expect(readCurl(command).credentials).toEqual(['the field nextcloud_password', 'the header X-PagerDuty-Token'])
  })

  test('is not seen in what only sounds like one', () => {
    const command = `curl '${URL}?pageToken=a&author=b' -H 'Idempotency-Key: c' --json '{"max_tokens": 5, "key": "d"}'`
    expect(readCurl(command).credentials).toEqual([])
  })
})

test('what is not understood is named', () => {
  const { notes, url } = paste(
    `curl -k --proxy http://proxy.test ${URL} -H "X-A: $NAME" -H 'Host: b' -F doc=@a.pdf | jq .`,
  )
  expect(url).toBe(URL)
  expect(notes).toEqual(
    ['$NAME', '"|"', '--insecure', '--proxy', 'a.pdf', 'Host'].map((part) => expect.stringContaining(part)),
  )
})

test.each([
  ['wget https://shop.test', 'not a curl command'],
  ['curl -s', 'no URL'],
  [`curl '${URL}`, 'quote is not closed'],
  [`curl ${URL} -H`, '--header has no value'],
  [`curl -X PURGE ${URL}`, 'PURGE'],
  ['curl ftp://shop.test', 'must start with'],
  [`curl ${URL} --json '{a}'`, 'not the JSON'],
])('%s is refused with the cause', (command, cause) => {
  expect(() => readCurl(command)).toThrow(CurlError)
  expect(() => readCurl(command)).toThrow(cause)
})

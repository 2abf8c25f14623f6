import { expect, test } from 'vitest'
import { limits } from '../limits'
import { describeFault, readWorkflowFile, writeWorkflowFile } from './file-text'
import { draw, mapper, stop } from './testing/draw'

const file = draw({ sum: { ...mapper('"é"'), pin: { output: null } }, halt: stop() }, ['start -> sum -> halt'], {
  vars: { id: 9007199254740993n },
})
const text = writeWorkflowFile(file)
const read = (content) => readWorkflowFile(new Blob([content]))

test('a file leaves out what is empty, keeps every digit, and reads back the same', async () => {
  expect(text).toContain('"id": 9007199254740993')
  expect(text).not.toMatch(/"settings"|"port"|\{\}/)
  expect(await read(text)).toEqual({ ok: true, file, text: expect.any(String) })
})

test('a byte order mark and Windows line ends change nothing', async () => {
  expect(await read(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual({ ok: true, file, text: expect.any(String) })
})

test.each([
  ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le'), /not UTF-8.*PowerShell/],
  ['UTF-16 without a mark', Buffer.from('{"format":1}', 'utf16le'), /not UTF-8/],
  ['Latin-1', Buffer.from(text, 'latin1'), /not UTF-8/],
  ['nothing', '\n', /empty/],
  [
    'a word without quotes',
    text.replace('"format": 1', '\n\n\n\n\n\n\n\n"format": one'),
    /^Line 10: It is not valid JSON/,
  ],
  ['a missing comma', text.replace('1,', '1'), /^Line 3: It is not valid JSON/],
  ['a comment', `// Mine\n${text}`, /^Line 1: It is not valid JSON/],
  ['a file that is cut off', '{\n"format": 1,\n"nodes": [\n', /^Line 3: It is not valid JSON/],
  ['a merge conflict', text.replace('  "key"', '<<<<<<< HEAD\n  "key"'), /^Line 3: It has a merge conflict/],
  ['a wrong key', text.replace(/"key": ".*"/, '"key": "My Flow"'), /^Line 3: key must be/],
  [
    'a module under a wrong name',
    text.replace('"format": 1,', '"format": 1,\n"parts": { "modules": {\n"My.Module": "" } },'),
    /^Line 4: parts.modules.My.Module has a name that must be/,
  ],
  ['other JSON', '{"nodes": []}', /not a workflow file/],
  [
    'a misspelt key',
    text.replace('"kind": "stop"', '"kind": "stop", "nmae": ""'),
    /nodes\.2\.nmae \(node "halt"\) is not known/,
  ],
])('%s is refused with the cause', async (_, content, cause) => {
  expect((await read(content)).faults.map(describeFault)).toEqual([expect.stringMatching(cause)])
})

test('a file over the limit is refused unread', async () => {
  const source = { size: limits.workflowFileBytes + 1, arrayBuffer: () => Promise.reject(new Error('It was read')) }
  expect((await readWorkflowFile(source)).faults.map(describeFault)).toEqual([
    expect.stringContaining('larger than 8 MB'),
  ])
})

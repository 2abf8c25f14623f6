import { expect, test } from 'vitest'
import { limits } from '../limits'
import { BpmnError, importBpmn } from '.'
import { boundary, definitions, element, flow, importText, process, start, task } from './testing/models'

/** The content starts in line 3. */
const fileOf = (...content) => definitions(process('p', ...content))
const named = (name) => fileOf(element('task', 'a', { name }))
const declared = (encoding, text) => `<?xml version="1.0" encoding="${encoding}"?>\r\n${text}`

test.each([
  ['UTF-8', Buffer.from(named('Prüfen €'))],
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${declared('UTF-8', named('Prüfen €'))}`)],
  ['a blank line before the declaration', Buffer.from(`\n${declared('UTF-8', named('Prüfen €'))}`)],
  ['Windows-1252', Buffer.from(declared('windows-1252', named('Prüfen \x80')), 'latin1')],
  ['ISO-8859-15', Buffer.from(declared('ISO-8859-15', named('Prüfen \xa4')), 'latin1')],
  ['UTF-16LE', Buffer.from(`\uFEFF${declared('UTF-16', named('Prüfen €'))}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\uFEFF${declared('UTF-16', named('Prüfen €'))}`, 'utf16le').swap16()],
])('a file in %s keeps its letters', async (_, bytes) => {
  const { drafts, warnings } = await importBpmn(bytes)
  expect([drafts[0].file.nodes.at(-1).name, warnings]).toEqual(['Prüfen €', []])
})

test('a name that an earlier tool has garbled is put right, with a warning, and a sound one is left alone', async () => {
  const { drafts, warnings } = await importText(named('PrÃ¼fen'))
  expect(drafts[0].file.nodes.at(-1).name).toBe('Prüfen')
  expect(warnings).toEqual(['Line 3: The name "PrÃ¼fen" is garbled, and was read as "Prüfen".'])
  expect((await importText(named('SÃO PAULO'))).drafts[0].file.nodes.at(-1).name).toBe('SÃO PAULO')
})

const nested = (depth) => `${'<subProcess>'.repeat(depth)}${'</subProcess>'.repeat(depth)}`
const tasks = (count) => Array.from({ length: count }, (_, index) => `<task id="t${index}"/>`).join('')

test.each([
  ['nothing', ' \n', /^The file is empty/],
  ['JSON', '\n{}', /^Line 2: This is not XML/],
  ['a zip archive', 'PK\x03\x04', /zip archive/],
  ['a web page', '<!DOCTYPE html><html></html>', /^Line 1: This is a web page/],
  ['other XML', '<?xml version="1.0"?>\n<svg\nxmlns="urn:svg"/>', /^Line 2: .*not BPMN 2.0.*<svg> of urn:svg/],
  ['a cut-off file', fileOf(start()).slice(0, -20), /^Line 4: The XML is broken/],
  ['a wrong closing tag', fileOf(start(), '<task></tusk>'), /^Line 4: The XML is broken: .*close tag/],
  ['an entity', `\n<!DOCTYPE d [<!ENTITY x "y">]>${fileOf('<task name="&x;"/>')}`, /^Line 2: .*DOCTYPE/],
  ['an unknown encoding', declared('klingon', fileOf()), /^Line 1: The encoding "klingon"/],
  ['bytes of another encoding', Buffer.from(named('Prüfen'), 'latin1'), /^Line 3: The text is not valid UTF-8/],
  ['no steps', fileOf(), /^Line 2: .*no process with any steps/],
  ['an id used twice', fileOf(task('a'), task('a')), /^Line 4: The id "a" is used in line 3/],
  ['an id that is no name', fileOf(start(), task('1 a')), /^Line 4: The id "1 a" must/],
  ['an unknown element', fileOf(start(), '<humanTask id="a"/>'), /^Line 4: BPMN 2.0 has no <humanTask>/],
  ['a flow to nowhere', fileOf(start(), flow('start', 'gone')), /^Line 4: The targetRef .* is "gone"/],
  ['a flow with one end', fileOf(start(), '<sequenceFlow id="f" sourceRef="start"/>'), /^Line 4: .*is missing/],
  [
    'a flow into a sub-process',
    fileOf(start(), element('subProcess', 's', {}, task('a')), flow('start', 'a')),
    /^Line 5: .*same process/,
  ],
  ['a boundary event on an event', fileOf(start(), boundary('b', 'start', '')), /^Line 4: There is no activity/],
  ['too many bytes', ' '.repeat(limits.bpmn.bytes + 1), /larger than 5 MB/],
  ['too deep a nesting', fileOf(nested(limits.bpmn.depth)), /^Line 3: .*nested more than 64 deep/],
  ['too many elements', fileOf('<a/>'.repeat(limits.bpmn.elements)), /^Line 3: .*more than 100,000/],
  ['too many steps', fileOf(tasks(limits.nodesPerWorkflow + 1)), /^Line 2: "p" is too large/],
])('%s is refused with the cause and the place', async (_, content, message) => {
  const refusal = await importBpmn(Buffer.from(content)).catch((error) => error)
  expect(refusal).toBeInstanceOf(BpmnError)
  expect(refusal.message).toMatch(message)
})

test('a flaw that changes no behaviour is a warning with its line', async () => {
  const { warnings } = await importText(fileOf(start('start', '<messageEventDefinition messageRef="gone"/>'), 'stray'))
  expect(warnings).toEqual([expect.stringMatching(/^Line \d: .*stray/), expect.stringMatching(/^Line 3: .*"gone"/)])
})

test('a reference may have a namespace prefix', async () => {
  const late = boundary('late', 'c:a', '<signalEventDefinition/>')
  const { drafts, warnings } = await importText(fileOf(task('a'), late))
  expect([drafts[0].file.edges.at(0), warnings]).toEqual([{ from: 'a', port: 'signal', to: 'late' }, []])
})

test("a process with no name takes the file's", async () => {
  const { drafts } = await importText(definitions(`<process>${start()}</process>`), 'Leave request.bpmn20.xml')
  expect(drafts[0].file).toMatchObject({ key: 'leave-request', name: 'Leave request' })
})

// What does not translate fully must refuse publishing, at its node and with the diagram's words in sight.
import { expect, test } from 'vitest'
import { limits } from '../limits'
import { workflowFileSchema } from '../workflow/file'
import { boxOfNote } from '../workflow/notes'
import { boxesOf } from '../workflow/placement'
import { overlaps } from '../workflow/shape'
import * as models from './testing/models'
import { translate } from './translate'

const { boundary, definitions, diagram, draftOf, element, end, flow, flows, form, gateway } = models
const { graphOf, importText, process, start, task, timer } = models

const nodeOf = ({ file }, id) => file.nodes.find((node) => node.id === id)
const saidOf = ({ problems }, id) => problems.flatMap(({ node, message }) => (node === id ? message : [])).join('\n')
const fateOf = ({ elements }, id) => elements.find((element) => element.id === id).fate

test.each([
  ['task', {}, '', 'input', 'assignees'],
  ['manualTask', {}, '', 'input', 'assignees'],
  ['userTask', { 'c:assignee': 'demo' }, '', 'input', 'the assignee “demo”'],
  ['userTask', { 'c:candidateGroups': 'hr', 'c:dueDate': 'P1D' }, '', 'input', 'dueDate="P1D"'],
  ['serviceTask', {}, '<extensionElements><z:taskDefinition type="pay"/></extensionElements>', 'action', 'type="pay"'],
  ['sendTask', {}, '', 'action', 'URL'],
  ['receiveTask', {}, '', 'callback', "Callback's URL"],
  ['scriptTask', { scriptFormat: 'groovy' }, '<script>x = 1</script>', 'function', 'Rewrite the groovy script'],
  ['businessRuleTask', {}, '', 'table', 'Fill in the table'],
  ['callActivity', { calledElement: 'Billing' }, '', 'subworkflow', '“Billing”'],
  ['subProcess', {}, '', 'subworkflow', 'does not hold the steps'],
  ['transaction', {}, task('inner'), 'while', 'transaction has no counterpart'],
  ['adHocSubProcess', {}, task('inner'), 'while', 'ad-hoc sub-process has no counterpart'],
  ['complexGateway', {}, '', 'placeholder', 'complex gateway'],
  ['intermediateCatchEvent', {}, timer('P1M'), 'delay', '“P1M”'],
  ['intermediateCatchEvent', {}, timer('2027-03-01T09:00:00', 'timeDate'), 'delay', '“2027-03-01T09:00:00”'],
  ['intermediateCatchEvent', {}, '<signalEventDefinition/>', 'placeholder', 'signal event'],
  ['intermediateThrowEvent', {}, '<messageEventDefinition/>', 'action', 'URL'],
  ['intermediateThrowEvent', {}, '<linkEventDefinition name="lost"/>', 'placeholder', 'No link event'],
  ['endEvent', {}, '<escalationEventDefinition/>', 'placeholder', 'escalation event'],
])('a %s %j %s becomes %s, and refuses publishing', async (type, attributes, inside, kind, said) => {
  const draft = await draftOf(start(), element(type, 'it', attributes, inside), flows('start it'))
  expect(nodeOf(draft, 'it').kind).toBe(kind)
  expect(saidOf(draft, 'it')).toContain(said)
})

test.each([
  ['a timer that does not interrupt', task('a'), timer('PT1H'), { cancelActivity: false }],
  ['a timer on a service task', element('serviceTask', 'a'), timer('PT1H'), {}],
  ['an error on a user task', task('a'), '<errorEventDefinition/>', {}],
  ['a message', task('a'), '<messageEventDefinition/>', {}],
])('as a boundary event, %s is a placeholder between its activity and its path', async (_, host, definition, more) => {
  const draft = await draftOf(start(), host, boundary('it', 'a', definition, more), end(), flows('start a', 'it end'))
  expect([nodeOf(draft, 'it').kind, fateOf(draft, 'it')]).toEqual(['placeholder', 'unmatched'])
  expect(draft.file.edges.map(({ from, to }) => `${from} ${to}`)).toEqual(expect.arrayContaining(['a it', 'it end']))
  expect(saidOf(draft, 'it')).toContain('no counterpart')
})

test('a timer start, a further start and an event sub-process each refuse publishing', async () => {
  const inside = start('alarm', '<signalEventDefinition/>')
  const draft = await draftOf(
    ...[start('daily', timer('R/P1D', 'timeCycle')), start('mail', '<messageEventDefinition/>'), task('a')],
    element('subProcess', 'handler', { triggeredByEvent: true }, inside),
    flows('daily a', 'mail a'),
  )
  expect(saidOf(draft, 'daily')).toContain('“R/P1D”')
  expect(['mail', 'handler', 'alarm'].map((id) => fateOf(draft, id))).toEqual(Array(3).fill('unmatched'))
})

const forked = [start(), gateway('parallel', 'fork'), task('a'), task('b'), flows('start fork a', 'fork b')]
const turn = [gateway('exclusive', 'turn', { default: 'turn-it' }), flows('a turn it'), flow('turn', 'away', '= true')]

test.each([
  ['parallel paths meet without a join', [...forked, task('it'), flows('a it', 'b it')], 'runs once for each'],
  [
    'a path can turn away from a parallel join',
    [...forked, ...turn, end('away'), gateway('parallel', 'it'), flows('b it')],
    'wait for ever',
  ],
  [
    'a path can time out before an inclusive join',
    [
      ...forked,
      boundary('late', 'a', timer('PT1H')),
      end(),
      gateway('inclusive', 'it'),
      flows('a it', 'b it', 'late end'),
    ],
    'is skipped',
  ],
  [
    'one of two paths goes back to before both',
    [
      ...forked,
      gateway('exclusive', 'it', { default: 'it-end' }),
      end(),
      flows('a it end'),
      flow('it', 'fork', '= true'),
    ],
    'cancels the other paths',
  ],
  [
    'a sub-process with parallel paths is terminated',
    [element('subProcess', 'sub', {}, ...forked, end('it', '<terminateEventDefinition/>'), flows('a it'))],
    'cancels the other paths',
  ],
])('where %s, the difference from BPMN refuses publishing', async (_, content, said) => {
  expect(saidOf(await draftOf(...content), 'it')).toContain(said)
})

// biome-ignore-start lint/suspicious/noTemplateCurlyInString: this is JUEL
test.each([
  ["${a.b ge 5 and not (c eq 'x') || !d}", 'input.a.b >= 5 && !(input.c == "x") || !input.d'],
  ['#{empty a or b == null}', 'isEmpty(input.a ?? null) || (input.b ?? null) == null'],
  ['= a = "x = y" or not(b * 1.5 <= -2)', 'input.a == "x = y" || !(input.b * 1.5 <= - 2)'],
  ['${bean.check(a)}', undefined],
  ['${a} and ${b}', undefined],
  ['${a = 1}', undefined],
  ['${execution.id != null}', undefined],
  ['= order total > 5', undefined],
  ['= a in [1..5]', undefined],
  ['= a[1] > 5', undefined],
  ['= count(a) > 5', undefined],
  ['a > 5', undefined],
])('the condition %s gives %s', (text, expression) => {
  expect(translate(text, '', (variable) => `input.${variable}`)).toBe(expression)
})
// biome-ignore-end lint/suspicious/noTemplateCurlyInString: this is JUEL

test.each([
  ['is in no language that we read', 'amount gt five', task('a', form({ note: 'string' })), ''],
  ['reads what an earlier step may have written', '= amount > 5', element('serviceTask', 'a'), 'vars.amount > 5'],
])('a condition that %s stays in sight, and refuses publishing', async (_, text, earlier, when) => {
  const draft = await draftOf(
    start(),
    earlier,
    gateway('exclusive', 'it'),
    end(),
    flows('start a it'),
    flow('it', 'end', text),
  )
  expect(nodeOf(draft, 'it').config.rules).toEqual([{ port: 'end', when }])
  expect(saidOf(draft, 'it')).toContain(`“${text}”`)
})

test('the innermost lane is a hint for the assignee, and never an expression', async () => {
  const lane = (id, name, step, ...inside) =>
    element('lane', id, { name }, `<flowNodeRef>${step}</flowNodeRef>`, ...inside)
  const inner = `<childLaneSet>${lane('inner', 'Accounts payable', 'a')}</childLaneSet>`
  const lanes = `<laneSet>${lane('outer', 'Finance', 'a', inner)}${lane('odd', '{{ input.who }}', 'b')}</laneSet>`
  const draft = await draftOf(lanes, start(), element('userTask', 'a'), element('userTask', 'b'), flows('start a b'))
  expect(['a', 'b'].map((id) => nodeOf(draft, id).config.assignees)).toEqual([['group:accounts payable'], []])
  expect(saidOf(draft, 'a')).toContain('the lane “Accounts payable”')
})

test('pools become drafts, and messages, annotations and documentation become notes', async () => {
  const { drafts } = await importText(
    definitions(
      element(
        'collaboration',
        'all',
        {},
        ...[element('participant', 'Shop', { processRef: 'p' }), element('participant', 'Bank', { processRef: 'q' })],
        element('participant', 'Customer'),
        element('messageFlow', 'Invoice', { sourceRef: 'a', targetRef: 'b' }),
        '<textAnnotation id="remark"><text>Within a day</text></textAnnotation>',
        '<association id="tie" sourceRef="remark" targetRef="b"/>',
      ),
      process(
        'p',
        task('a', '<documentation textFormat="text/html">&lt;p>Q &amp;amp; A&lt;/p></documentation>'),
        element('callActivity', 'call', { calledElement: 'q' }),
      ),
      process('q', task('b')),
    ),
  )
  expect(drafts.map(({ file }) => [file.key, file.notes.map(({ text }) => text)])).toEqual([
    ['shop', ['The pool “Customer” has no steps in the file.', 'Q & A\n\nMessage “Invoice” to “b”']],
    ['bank', ['Message “Invoice” from “a”\n\nWithin a day']],
  ])
  expect(nodeOf(drafts[0], 'call').config.workflow).toBe('bank')
  expect(fateOf(drafts[0], 'Invoice')).toBe('unmatched')
})

test('more remarks than a workflow has notes for are all kept', async () => {
  const ids = Array.from({ length: limits.notesPerWorkflow + 1 }, (_, index) => `t${index}`)
  const { file } = await draftOf(
    ids.map((id) => task(id, `<documentation>On ${id}.</documentation>`)),
    flows(ids.join(' ')),
  )
  const text = workflowFileSchema
    .parse(file)
    .notes.map((note) => note.text)
    .join()
  expect(ids.filter((id) => !text.includes(`On ${id}.`))).toEqual([])
})

test("ids come from names and structure, whatever the modeller's ids, order and line breaks", async () => {
  const model = ([a, b, c, d], name) => [
    ...[start(), gateway('parallel', 'fork'), element('task', a, { name }), element('task', b, { name })],
    ...[element('task', c, { name: 'Größe prüfen' }), element('endEvent', d, { name: undefined })],
    ...flows(`start fork ${a} ${c}`, `fork ${b} ${d}`),
  ]
  const one = await draftOf(model(['a', 'b', 'c', 'd'], 'Check order'))
  const other = await draftOf(model(['z', 'y', 'x', 'w'], ' check \r\nOrder').reverse())
  expect(graphOf(other.file)).toEqual(graphOf(one.file))
  expect(
    one.file.nodes
      .map(({ id }) => id)
      .sort()
      .join(' '),
  ).toBe('check_order check_order_2 end_event fork grosse_prufen start')
})

test.each([
  ['to the right', (x, y) => [x, y]],
  ['to the left', (x, y) => [-x, y]],
  ['downwards', (x, y) => [y, x]],
])('a diagram that flows %s flows downwards, with its paths in their order', async (_, at) => {
  const middles = { start: at(0, 200), fork: at(100, 200), b: at(250, 100), a: at(255, 300), end: at(400, 205) }
  const content = [...forked, end('end', '<documentation>Done</documentation>'), flows('a end', 'b end')]
  const [draft] = (await importText(definitions(process('p', ...content), diagram(middles)))).drafts
  const [first, fork, left, right, last] = Object.keys(middles).map((id) => nodeOf(draft, id).position)
  expect([fork.x, last.x, left.y]).toEqual([first.x, first.x, right.y])
  expect(left.x < fork.x && fork.x < right.x && first.y < fork.y && fork.y < left.y && left.y < last.y).toBe(true)
  const boxes = [...boxesOf(draft.file), ...draft.file.notes.map(boxOfNote)]
  expect(boxes.filter((box) => boxes.some((other) => other !== box && overlaps(box, other)))).toEqual([])
})

test.each([
  ['no', ''],
  ['partial', diagram({ a: [0, 0] })],
])('a file with %s diagram information is laid out', async (_, drawing) => {
  const [{ file }] = (await importText(definitions(process('p', ...forked), drawing))).drafts
  const boxes = boxesOf(workflowFileSchema.parse(file))
  expect(boxes.filter((box) => boxes.some((other) => other !== box && overlaps(box, other)))).toEqual([])
})

import { expect, test } from 'vitest'
import { checkWorkflow } from '../../checks'
import { limits } from '../../limits'
import { removeParts, withPositions } from '../edits'
import { blankWorkflow, workflowFileSchema } from '../file'
import { boxesOf } from '../placement'
import { overlaps } from '../shape'
import { action, approval, callback, draw, end, forEach, inside, mapper, script, sync, update } from '../testing/draw'
import { copyParts, paste, readFragment, writeFragment } from '.'

const routes = ({ edges }) => edges.map(({ from, port, to }) => `${from}:${port} -> ${to}`)
const nodeOf = (file, id) => file.nodes.find((node) => node.id === id)
const copy = (file, ...nodes) => readFragment(writeFragment(copyParts(file, { nodes, edges: [] })))
const ORIGIN = { x: 0, y: 0 }

const source = withPositions(
  draw(
    {
      base: mapper('1'),
      price: mapper('{ total: steps.base + vars.rate }'),
      each: forEach('[steps.price.total]', { collect: 'steps.twice' }),
      ...inside('each', {
        twice: script('return steps.price.total * item'),
        log: update('seen', 'append', '"steps.price"'),
      }),
      call: action({ url: 'https://a.example/{{ steps.price.total }}?to={{ callbacks.wait }}' }),
      wait: callback(),
      done: end(),
    },
    ['start -> base -> price -> each -> call -> wait -> done', 'each:body -> twice -> log'],
    { vars: { rate: 12345678901234567890n, seen: [], unused: 0 } },
  ),
)

test('copies get new ids, and read each other instead of the originals', () => {
  const { file, parts, remarks } = paste(source, copy(source, 'price', 'each', 'call', 'wait'), ORIGIN)
  expect([parts.nodes, remarks]).toEqual([['price_2', 'each_2', 'call_2', 'wait_2'], []])
  expect(file.nodes.slice(0, source.nodes.length)).toEqual(source.nodes)
  expect(nodeOf(file, 'price_2').config.value).toBe('{ total: steps.base + vars.rate }')
  expect(nodeOf(file, 'each_2').config).toEqual({ items: '[steps.price_2.total]', collect: 'steps.twice_2' })
  expect(nodeOf(file, 'twice_2')).toMatchObject({
    parent: 'each_2',
    config: { code: expect.stringContaining('steps.price_2.total') },
  })
  expect(nodeOf(file, 'log_2').config.set[0].value).toBe('"steps.price"')
  expect(nodeOf(file, 'call_2').config.url).toBe(
    'https://a.example/{{ steps.price_2.total }}?to={{ callbacks.wait_2 }}',
  )
  expect(routes(file).slice(source.edges.length)).toEqual([
    'price_2:out -> each_2',
    'each_2:out -> call_2',
    'call_2:out -> wait_2',
    'each_2:body -> twice_2',
    'twice_2:out -> log_2',
  ])
  const boxes = boxesOf(file)
  const [old, fresh] = [boxes.slice(0, source.nodes.length), boxes.slice(source.nodes.length)]
  expect(fresh.some((box) => old.some((other) => overlaps(box, other)))).toBe(false)
})

test('the variables that are used come along, and never replace those of the target', () => {
  const target = withPositions(draw({}, [], { vars: { seen: ['mine'] } }))
  const { file, remarks } = paste(target, copy(source, 'price', 'each'), ORIGIN)
  expect(file.vars).toEqual({ seen: ['mine'], rate: 12345678901234567890n })
  expect(remarks).toEqual(['Added the variable rate.'])
})

test('a whole workflow file pasted on an empty canvas checks as the original does', () => {
  const { file } = paste(blankWorkflow('empty', 'Empty'), readFragment(writeFragment(source)), ORIGIN)
  expect(routes(file)).toEqual(routes(source))
  expect(checkWorkflow(file)).toEqual(checkWorkflow(source))
})

test('a node that is cut and pasted keeps its id, so its readers work again', () => {
  const { file } = paste(removeParts(source, { nodes: ['price'] }), copy(source, 'price'), ORIGIN)
  expect(file.nodes.at(-1).id).toBe('price')
})

test('a new id does not catch a read of a node that stayed behind', () => {
  const from = withPositions(draw({ step: mapper('steps.step_2'), step_2: mapper() }, []))
  const target = withPositions(draw({ step: mapper() }, []))
  expect(paste(target, copy(from, 'step'), ORIGIN).parts.nodes).toEqual(['step_3'])
})

test('a second Trigger is left out with the reason', () => {
  const { file, remarks } = paste(source, copy(source, 'start', 'base'), ORIGIN)
  expect(file.nodes.slice(source.nodes.length).map(({ id }) => id)).toEqual(['base_2'])
  expect([file.edges, remarks]).toEqual([source.edges, ['The Trigger was left out, since a workflow has only one.']])
  expect(paste(source, copy(source, 'start'), ORIGIN)).toEqual({ refusal: 'A workflow has only one Trigger.' })
})

test('a container takes what is pasted into it, by the rules of a move', () => {
  const target = withPositions(draw({ block: sync(), ask: approval() }, ['start -> block -> ask']))
  const { file } = paste(target, copy(source, 'twice', 'log'), ORIGIN, 1)
  expect(file.nodes.slice(3).map(({ parent }) => parent)).toEqual(['block', 'block'])
  expect(routes(file)).toContain('block:body -> twice')
  expect(paste(target, copy(target, 'ask'), ORIGIN, 1).refusal).toMatch(/must run straight through/)
})

test('what is pasted can always be saved', () => {
  const id = 'x'.repeat(64)
  const note = { id, text: 'Hello', position: ORIGIN }
  const long = withPositions(draw({ [id]: { ...mapper(), name: 'n'.repeat(200) } }, [], { notes: [note] }))
  const { file, parts } = paste(long, copyParts(long, { nodes: [id], edges: [], notes: [`note:${id}`] }), ORIGIN)
  expect(workflowFileSchema.safeParse(file).error).toBeUndefined()
  expect(parts.notes).toEqual(['note:note'])

  const many = Object.fromEntries(
    Array.from({ length: limits.nodesPerWorkflow - 1 }, (_, index) => [`n${index}`, mapper()]),
  )
  expect(paste(draw(many, []), copy(source, 'base'), ORIGIN).refusal).toMatch(/at most 2000 nodes/)
  const heavy = withPositions(
    draw({ big: { kind: 'stop', config: { text: 'x'.repeat(limits.workflowFileBytes * 0.6) } } }, []),
  )
  expect(paste(heavy, copy(heavy, 'big'), ORIGIN).refusal).toMatch(/larger than/)
})

test('other text is ignored, and a damaged fragment is refused with the cause', () => {
  for (const text of ['', 'Dear Ada', '[1]', '{"amount": 1}']) expect(readFragment(text)).toBeUndefined()
  expect(readFragment('{"format":1,"nodes":[{"id"').refusal).toMatch(/broken or cut short/)
  expect(readFragment('{"format":1,"nodes":[{"id":"a"}]}').refusal).toMatch(/At nodes\.0\.kind/)
  expect(readFragment(`{"nodes":"${'x'.repeat(limits.workflowFileBytes)}"}`).refusal).toMatch(/more than/)
})

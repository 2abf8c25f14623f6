import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { refuseConnection, refuseId, refuseNode } from './edit-rules'
import { changeId, configure, moveNodes, newNode, removeParts, renamePort, withPositions } from './edits'
import { record, redo, startHistory, undo } from './history'
import { boxesOf, placeUnder } from './placement'
import { findMisfits, readAt, renameKey, writeAt } from './setting-path'
import { decision, draw, end, mapper, script } from './testing/draw'

const routes = ({ edges }) => edges.map(({ from, port, to }) => `${from}:${port} -> ${to}`)
const forked = () =>
  draw({ pick: decision({ big: 'true' }), one: end(), two: end() }, ['start -> pick:big -> one', 'pick:default -> two'])
const withTwin = (file, index) => ({ ...file, nodes: [...file.nodes, { ...file.nodes[index] }] })

describe('edits', () => {
  test('a new node gets an id that no node and no dangling edge has', () => {
    const file = draw({ end: end() }, ['start -> end_2'])
    expect(newNode(file, 'end')).toEqual({ id: 'end_3', kind: 'end', name: 'End 3', config: {} })
  })

  test('a removed node takes its edges along, and leaves other dangling edges be', () => {
    const file = draw({ step: mapper(), done: end() }, ['start -> step -> done', 'done -> gone'])
    expect(routes(removeParts(file, { nodes: ['step'] }))).toEqual(['done:out -> gone'])
  })

  test('of two twins only the one named is removed, and the edges stay', () => {
    const file = forked()
    expect(removeParts(withTwin(file, 1), { nodes: ['pick~2'] })).toEqual(file)
    expect(removeParts({ ...file, edges: [...file.edges, file.edges[0]] }, { edges: ['start:out:pick~2'] })).toEqual(
      file,
    )
  })

  test('edges follow a new id, unless a twin keeps the old one', () => {
    expect(routes(changeId(forked(), 1, 'size'))).toEqual([
      'start:out -> size',
      'size:big -> one',
      'size:default -> two',
    ])
    expect(routes(changeId(withTwin(forked(), 1), 4, 'size'))).toEqual(routes(forked()))
  })

  test('a renamed rule keeps its edges, and so does another rule on the same port', () => {
    const path = ['rules', 0, 'port']
    expect(routes(renamePort(forked(), 1, path, 'huge'))).toEqual([
      'start:out -> pick',
      'pick:huge -> one',
      'pick:default -> two',
    ])
    const shared = configure(forked(), 1, ['rules', 1], { port: 'big', when: 'false' })
    expect(routes(renamePort(shared, 1, path, 'huge')).slice(1, 3)).toEqual(['pick:big -> one', 'pick:huge -> one'])
  })

  test('a removed rule takes its own edges, but no stray one', () => {
    const file = forked()
    file.edges.push({ from: 'pick', port: 'stray', to: 'one' })
    expect(routes(configure(file, 1, ['rules', 0], undefined))).toEqual([
      'start:out -> pick',
      'pick:default -> two',
      'pick:stray -> one',
    ])
  })

  test('an edit that changes nothing gives the same file, so nothing is saved', () => {
    const file = withPositions(forked())
    expect(withPositions(file)).toBe(file)
    expect(moveNodes(file, new Map([['start', { ...file.nodes[0].position }]]))).toBe(file)
    expect(removeParts(file, { nodes: ['nobody'] })).toBe(file)
  })

  test('a node added under another goes beside what is there already', () => {
    const file = withPositions(draw({ done: end() }, ['start -> done']))
    const [, done] = boxesOf(file)
    const { x, y } = placeUnder(file, newNode(file, 'stop'), 'start')
    expect(y).toBe(done.y)
    expect(x).toBeGreaterThan(done.x + done.width)
  })
})

describe('rules', () => {
  test.each([
    ['pick', 'big', 'two', undefined],
    ['pick', 'failure', 'one', undefined],
    ['pick', 'big', 'one', 'This port already leads to "one".'],
    ['pick', 'big', 'pick', 'A node cannot lead to itself.'],
    ['one', 'out', 'two', '"one" has no port "out".'],
    ['pick', 'big', 'gone', 'There is no node "gone".'],
  ])('%s:%s -> %s', (from, port, to, reason) => {
    expect(refuseConnection(forked(), { from, port, to })).toBe(reason)
  })

  test('a second Trigger is refused', () => {
    expect(refuseNode(forked(), 'trigger')).toMatch(/only one Trigger/)
    expect(refuseNode(forked(), 'end')).toBeUndefined()
  })

  test('an id can change to any that is free', () => {
    const file = draw({ function: mapper(), reader: script('return steps.function') }, [])
    expect(refuseId(file, 1, 'tax')).toBeUndefined()
    expect(refuseId(file, 1, 'reader')).toBe('Another node has this id.')
  })
})

describe('settings', () => {
  test('writing keeps what it does not touch, and goes through a value of the wrong type', () => {
    expect(writeAt({ odd: 1, rules: 'x' }, ['rules', 0, 'when'], 'true')).toEqual({ odd: 1, rules: [{ when: 'true' }] })
    expect(writeAt({ list: [1, 2, 3] }, ['list', 1], undefined)).toEqual({ list: [1, 3] })
  })

  test('__proto__ is a key like any other, and a renamed key keeps its place', () => {
    const written = writeAt(writeAt({ a: 1 }, ['__proto__'], 2), ['b'], 3)
    expect(JSON.stringify(renameKey(written, 'a', 'z'))).toBe('{"z":1,"__proto__":2,"b":3}')
    expect(readAt({}, ['constructor'])).toBeUndefined()
  })

  test('unknown and wrong-typed settings are misfits, and missing or half-typed ones are not', () => {
    const schema = z.strictObject({ a: z.string(), b: z.string(), c: z.number().int() })
    expect(findMisfits(schema, { a: 1, c: 1.5, 'x.y': 2 })).toEqual([['a'], ['x.y']])
  })
})

describe('history', () => {
  test('a burst on one topic is one step, and a pause or another topic starts the next', () => {
    const edits = [
      ['a', 'name', 0],
      ['ab', 'name', 100],
      ['abc', 'name', 5000],
      ['abcd', 'url', 5100],
    ]
    const history = edits.reduce((held, [text, topic, at]) => record(held, text, { topic, at }), startHistory(''))
    expect(history.past).toEqual(['', 'ab', 'abc'])
  })

  test('redo undoes an undo, until a new edit is made', () => {
    const undone = undo(record(startHistory('a'), 'b', { topic: 't', at: 0 }))
    expect(redo(undone).present).toBe('b')
    expect(redo(record(undone, 'c', { topic: 't', at: 1 }))).toMatchObject({ past: ['a'], present: 'c' })
  })
})

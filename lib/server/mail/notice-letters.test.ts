import { expect, test } from 'vitest'
import { toHtml, toText } from './letter'
import { assignmentLetter, outcomeLetter } from './notice-letters'

const person = (name) => ({ id: name, name, email: `${name}@example.test` })
const request = { id: 'r', number: 7, workflowName: 'Purchase', requester: person('Rita'), timeZone: 'Europe/Berlin' }
const task = { task: 't', title: 'A laptop', decisions: ['approve'], dueAt: null, forms: [] }
const textOf = ({ subject, letter }) => `${subject}\n${toText(letter, 'link')}`

test.each([
  ['absent', /^Standing in: A laptop \(#7\).*substitute of Ada/s],
  ['escalated', /^Escalated: .*Ada has not answered/s],
  ['reassigned', /^Reassigned to you: .*task of Ada/s],
  ['deactivated', /^Passed on to you: .*Ada has left/s],
])('a task that comes to somebody as %s says whose it was', (passage, wording) => {
  expect(textOf(assignmentLetter({ ...task, passage, onBehalfOf: person('Ada') }, request))).toMatch(wording)
})

test("a due time is given in the calendar's zone, or else in UTC", () => {
  const due = { ...task, dueAt: Date.parse('2030-07-01T22:30:00Z') }
  expect(textOf(assignmentLetter(due, request))).toMatch(/Due: Tuesday,? 2 July 2030 at 00:30 \(Europe\/Berlin\)/)
  expect(textOf(assignmentLetter(due, { ...request, timeZone: undefined }))).toContain('at 22:30 (UTC)')
})

test('a stop by loop protection does not pass for success', () => {
  const closing = { status: 'completed', override: { reason: 'loop_protection', node: 'a' } }
  expect(outcomeLetter(closing, request).subject).toBe('Stopped: Purchase #7')
})

test('every part of a letter stays text in its HTML', () => {
  const text = '"><img src=x>'
  const parts = { about: text, heading: text, footer: text, paragraphs: [text], facts: [[text, text]] }
  const html = toHtml({ ...parts, quote: { by: text, text }, button: { label: text } }, text)
  expect(html).not.toContain('<img')
  expect(html.match(/img src/g)).toHaveLength(10)
})

test('values are put in words, and one that cannot be is left out', () => {
  const fields = [
    { name: 'sum', label: 'Sum', type: 'money', currency: 'EUR' },
    { name: 'odd', type: 'money', currency: 'no currency' },
    { name: 'urgent', type: 'boolean' },
  ]
  const forms = [{ fields, values: { sum: 1234.5, odd: 1, urgent: false } }]
  expect(assignmentLetter({ ...task, forms }, request).letter.facts).toEqual([
    ['Sum', '€1,234.50'],
    ['urgent', 'No'],
  ])
})

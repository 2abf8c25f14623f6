import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { parseJson } from '../value'
import { evaluate, parseExpression, parseTemplate, renderText, renderUrl } from '.'
import { functionDocs, methodDocs } from './library'
import { environmentOf, errorOf } from './testing/run'

const page = readFileSync(new URL('../../docs/expressions.md', import.meta.url), 'utf8')
const environment = environmentOf(parseJson(/```json\n(.*?)```/s.exec(page)[1]))

const EXAMPLE = /(?:`` (.+?) ``|`([^`\n]+)`) → (error )?`([^`\n]+)`/g
const examples = page.split(/^## /m).flatMap((section) =>
  [...section.matchAll(EXAMPLE)].map(([, withBackticks, plain, fails, result]) => ({
    heading: section.split('\n')[0],
    source: withBackticks ?? plain,
    fails,
    result,
  })),
)

function runExample({ heading, source }) {
  if (heading === 'Values in text') return renderText(parseTemplate(source), environment)
  if (heading === 'Values in a URL') return renderUrl(parseTemplate(source), environment)
  return evaluate(parseExpression(source), environment)
}

describe('the reference page', () => {
  it('has no example that this test overlooks', () => {
    expect(examples).toHaveLength(page.split('→').length - 1)
  })

  it.each(examples)('is right about $source', (example) => {
    const outcome = example.fails ? errorOf(() => runExample(example)).code : runExample(example)
    expect(outcome).toEqual(example.fails ? example.result : parseJson(example.result))
  })

  it.each([...functionDocs, ...methodDocs])('describes $signature as the editor does', (doc) => {
    const row = page
      .split('\n')
      .find((line) => line.includes(`\`${doc.signature}\``) || line.includes(`Also \`${doc.name}\``))
    expect(row).toContain(doc.description)
  })
})

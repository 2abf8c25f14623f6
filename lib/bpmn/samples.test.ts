// The models of the BPMN Model Interchange Working Group, where they lie beside the project.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { SaxesParser } from 'saxes'
import { describe, expect, test } from 'vitest'
import { workflowFileSchema } from '../workflow/file'
import { boxOfNote } from '../workflow/notes'
import { boxesOf } from '../workflow/placement'
import { overlaps } from '../workflow/shape'
import { importBpmn } from '.'
import { graphOf } from './testing/models'

const FOLDER = '../shared/samples/bpmn'
const names = existsSync(FOLDER) ? readdirSync(FOLDER) : []
const importSample = (name) => importBpmn(readFileSync(`${FOLDER}/${name}`))
const DRAWN =
  /^(task|\w+Task|\w+Gateway|\w+Event|subProcess|callActivity|\w+Flow|lane|participant|textAnnotation|association|group|dataObject|data\w+Reference)$/

function idsIn(name) {
  const ids = []
  const parser = new SaxesParser({ xmlns: true })
  parser.on('opentag', ({ uri, local, attributes }) => {
    if (uri === 'http://www.omg.org/spec/BPMN/20100524/MODEL' && DRAWN.test(local)) ids.push(attributes.id.value)
  })
  parser.write(readFileSync(`${FOLDER}/${name}`, 'latin1')).close()
  return ids
}

describe.skipIf(names.length === 0)('samples', () => {
  test.each(names)('%s opens with every element accounted for, and nothing overlapping', async (name) => {
    const { drafts } = await importSample(name)
    const listed = new Set(drafts.flatMap(({ elements }) => elements.map(({ id }) => id)))
    expect(idsIn(name).length).toBeGreaterThan(8)
    expect(idsIn(name).filter((id) => !listed.has(id))).toEqual([])

    for (const { file, elements, problems } of drafts) {
      expect(workflowFileSchema.parse(file)).toEqual(file)
      expect(
        problems.filter(({ code }) => ['start', 'unreachable', 'no_default', 'crosses_boundary'].includes(code)),
      ).toEqual([])
      const isMarked = ({ node, becomes }) =>
        becomes === 'A note' ? file.notes?.length > 0 : problems.some((problem) => problem.node === node)
      expect(elements.filter((element) => element.fate === 'unmatched' && !isMarked(element))).toEqual([])

      const outermost = boxesOf(file).filter((_, index) => !file.nodes[index].parent)
      const boxes = [...outermost, ...(file.notes ?? []).map(boxOfNote)]
      expect(boxes.filter((box) => boxes.some((other) => other !== box && overlaps(box, other)))).toEqual([])
    }
  })

  test.each(['A.2.0', 'C.1.1'])(
    'the exports of %s by three modellers give the graph of the original',
    async (model) => {
      const graphIn = async (name) => graphOf((await importSample(name)).drafts[0].file)
      const exports = names.filter((name) => name.startsWith(`${model}-`))
      expect(exports).toHaveLength(3)
      for (const name of exports) expect(await graphIn(name), name).toEqual(await graphIn(`${model}.bpmn`))
    },
  )
})

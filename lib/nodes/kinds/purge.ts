import { z } from 'zod'
import { defineKind, formula } from '../kind'
import { source } from '../settings'

export const purge = defineKind({
  title: 'Purge',
  description: 'Wipes fields from the request and its history.',
  look: { icon: 'Eraser', family: 'data' },
  config: z.strictObject({ fields: z.array(source).min(1) }),
  blank: { fields: [''] },
  canFail: false,
  isPlumbing: true,
  ports: () => ['out'],
  formulas: ({ fields }) => fields.flatMap((field, index) => formula('expression', `fields.${index}`, field)),
  run: ({ fields }) => ({ type: 'purge', fields }),
})

import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { isRootName } from '@/lib/expression/environment'
import { type Language, type Token, tokenize } from '@/lib/expression/tokens'

const colours: Partial<Record<Token['type'], string>> = {
  fence: 'text-link',
  comment: 'text-muted-foreground',
  string: 'text-success',
  number: 'text-blocked',
}

function colourOf({ type, text }: Token, before: Token | undefined, after: Token | undefined): string | undefined {
  if (type !== 'name') return colours[type]
  if (after?.text === '(') return 'text-warning'
  if (before?.text === '.' || before?.text === '?.') return undefined
  if (isRootName(text)) return 'text-link'
  return /^(true|false|null)$/.test(text) ? colours.number : undefined
}

/** Only colour changes, so every character keeps its place over the control underneath. */
export function Coloured({
  source,
  language,
  errorAt,
}: {
  source: string
  language: Language
  errorAt?: number
}): ReactNode {
  const tokens = tokenize(source, language)
  const wrong =
    errorAt === undefined ? undefined : tokens.findLast(({ start, type }) => start <= errorAt && type !== 'space')
  return tokens.map((token, place) => (
    <span
      key={token.start}
      className={cn(
        colourOf(token, tokens[place - 1], tokens[place + 1]),
        token === wrong && 'underline decoration-danger decoration-wavy [text-decoration-skip-ink:none]',
      )}
    >
      {token.text}
    </span>
  ))
}

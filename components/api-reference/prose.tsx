import type { ReactNode } from 'react'

/** A text of the description, with what stands between backticks as code. */
export function Prose({ children }: { children: string }): ReactNode {
  return children.split('`').map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts are never rearranged
      <code key={index} className="font-mono text-[0.92em] text-foreground">
        {part}
      </code>
    ),
  )
}

import type { ReactNode } from 'react'
import type { JsonObject } from '@/lib/value'
import type { Catalog } from '@/lib/workflow/catalog'

export const groupTitles = ['Start and end', 'Steps', 'Flow', 'Containers', 'Data'] as const

/** How the editor shows a kind of node. Both take the config as written, which may be wrong in any way. */
export interface KindView {
  /** Where it stands in the palette. */
  group: (typeof groupTitles)[number]
  /** One line for the node's card. Left empty, the card shows the kind's title. */
  summary(config: JsonObject, catalog: Catalog): string
  Form(props: { config: JsonObject }): ReactNode
}

import type { ReactNode } from 'react'
import { DemoCard } from '@/components/demo/demo-card'
import { Page, PageHeader } from '@/components/ui/page'
import type { DemoStatus } from '@/lib/server/services/demo/views'
import type { ExampleView } from '@/lib/server/services/workflows/examples'
import { ExampleCard } from './example-card'

interface GalleryScreenProps {
  examples: ExampleView[]
  /** Only for an admin. */
  demo: DemoStatus | undefined
}

export function GalleryScreen({ examples, demo }: GalleryScreenProps): ReactNode {
  return (
    <Page width="wide">
      <PageHeader
        breadcrumb={[{ label: 'Workflows', href: '/workflows' }]}
        title="Examples"
        description="Each gives you a draft of your own. An admin can run it alone, with nothing to set up."
      />
      {demo && <DemoCard initial={demo} />}
      <ul aria-label="Examples" className="grid grid-cols-[repeat(auto-fill,minmax(17rem,1fr))] gap-4">
        {examples.map((example) => (
          <li key={example.key} className="min-w-0">
            <ExampleCard example={example} />
          </li>
        ))}
      </ul>
    </Page>
  )
}

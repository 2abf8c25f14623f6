import { Eye } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { FieldList } from '../form-builder/field-list'
import { Preview } from '../form-builder/preview'
import { Items } from './list'

const PATH = ['fields']

export function FormFields({ help }: { help: string }): ReactNode {
  return (
    <Items path={PATH} title="Form fields" help={help} adder={null}>
      <div className="relative">
        <FieldList path={PATH} />
        <Dialog
          title="Form"
          size="xl"
          className="h-[90dvh] max-w-6xl overflow-hidden max-sm:top-[5dvh] max-h-none sm:top-[5dvh] sm:max-h-none"
          bodyClassName="grid grid-cols-1 content-start border-t p-0 md:grid-cols-[24rem_minmax(0,1fr)] md:grid-rows-1 md:overflow-hidden"
          trigger={
            <Button size="sm" className="absolute right-0 bottom-0">
              <Eye />
              Preview
            </Button>
          }
        >
          <div className="relative p-4 max-md:hidden md:overflow-y-auto md:border-r">
            <FieldList path={PATH} />
          </div>
          <section aria-label="Preview" className="relative bg-surface p-5 md:overflow-y-auto">
            <Preview />
          </section>
        </Dialog>
      </div>
    </Items>
  )
}

// Settings that hold several things: fields, rules, headers, variables.
import { ArrowDown, ArrowUp, type LucideIcon, Plus, X } from 'lucide-react'
import type { ComponentProps, MouseEvent, ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { Button } from '@/components/ui/button'
import { isObject, type Json } from '@/lib/value'
import { renameKey, type SettingPath } from '@/lib/workflow/setting-path'
import { FindingIcon } from '../problems'
import { NameSetting } from './controls'
import { listOf, useScope, useSetting } from './scope'

interface GroupProps {
  path: SettingPath
  title: string
  help?: ReactNode
}

export function Section({
  title,
  help,
  children,
  ...props
}: Omit<GroupProps, 'path'> & ComponentProps<'section'>): ReactNode {
  return (
    <section aria-label={title} className="grid grid-cols-1 gap-2" {...props}>
      <div>
        <h3 className="font-medium">{title}</h3>
        {help && <p className="mt-0.5 text-xs text-muted-foreground">{help}</p>}
      </div>
      {children}
    </section>
  )
}

export function IconButton({
  icon: Icon,
  label,
  ...props
}: { icon: LucideIcon; label: string } & ComponentProps<'button'>): ReactNode {
  return (
    <Button variant="ghost" size="sm" iconOnly aria-label={label} title={label} {...props}>
      <Icon className="size-3.5" />
    </Button>
  )
}

export function AddButton({ children, ...props }: ComponentProps<'button'>): ReactNode {
  return (
    <Button size="sm" className="w-fit" {...props}>
      <Plus />
      {children}
    </Button>
  )
}

interface ItemsProps extends GroupProps {
  /** The button that adds one. */
  adder: ReactNode
  children: ReactNode
}

export function Items({ path, adder, children, ...section }: ItemsProps): ReactNode {
  const { error } = useSetting(path)
  return (
    <Section data-setting={path.join('.')} {...section}>
      {children}
      {error && (
        <p className="flex gap-1 text-xs text-danger">
          <FindingIcon isWarning={false} className="mt-px" />
          {error}
        </p>
      )}
      {adder}
    </Section>
  )
}

/** Adds a card, and moves focus into it. */
function AddCard({ noun, add }: { noun: string; add(): void }): ReactNode {
  function addAndFocus({ currentTarget }: MouseEvent): void {
    flushSync(add)
    const control = currentTarget.parentElement?.querySelector<HTMLElement>(
      'fieldset:last-of-type :is(input, select, textarea)',
    )
    control?.focus()
    if (control instanceof HTMLInputElement) control.select()
  }
  return <AddButton onClick={addAndFocus}>Add {noun.toLowerCase()}</AddButton>
}

export function ItemCard({
  title,
  tools,
  children,
}: {
  title: string
  tools: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <fieldset aria-label={title} className="min-w-0 rounded-lg border">
      <div className="flex h-8 items-center rounded-t-lg border-b bg-muted pr-0.5 pl-3">
        <span className="mr-auto text-xs font-medium text-muted-foreground">{title}</span>
        {tools}
      </div>
      <div className="grid grid-cols-1 gap-3 p-3">{children}</div>
    </fieldset>
  )
}

interface ListSettingProps extends GroupProps {
  noun: string
  blank: Json
  children(path: SettingPath, item: Json): ReactNode
}

export function ListSetting({ noun, blank, children, ...group }: ListSettingProps): ReactNode {
  const { value, set } = useSetting(group.path)
  const items = listOf(value)
  const move = (from: number, to: number): void => set(items.toSpliced(from, 1).toSpliced(to, 0, items[from] as Json))

  return (
    <Items {...group} adder={<AddCard noun={noun} add={() => set([...items, blank])} />}>
      {items.map((item, index) => {
        const title = `${noun} ${index + 1}`
        const tools = (
          <>
            {index > 0 && <IconButton icon={ArrowUp} label="Move up" onClick={() => move(index, index - 1)} />}
            {index < items.length - 1 && (
              <IconButton icon={ArrowDown} label="Move down" onClick={() => move(index, index + 1)} />
            )}
            <IconButton icon={X} label="Remove" onClick={() => set(items.toSpliced(index, 1))} />
          </>
        )
        return (
          <ItemCard key={title} title={title} tools={tools}>
            {children([...group.path, index], item)}
          </ItemCard>
        )
      })}
    </Items>
  )
}

interface RecordSettingProps extends GroupProps {
  noun: string
  /** The name and value of a new entry. */
  blank(taken: string[]): [string, Json]
  refuseName(name: string): string | undefined
  /** For names that expressions read. */
  rename?(from: string, to: string): void
  children(path: SettingPath, value: Json): ReactNode
}

/** Values under names. */
export function RecordSetting({ noun, blank, refuseName, rename, children, ...group }: RecordSettingProps): ReactNode {
  const { write } = useScope()
  const { value, set } = useSetting(group.path)
  const record = isObject(value) ? value : {}
  const names = Object.keys(record)
  const add = (): void => set(Object.fromEntries([...Object.entries(record), blank(names)]))

  return (
    <Items {...group} adder={<AddCard noun={noun} add={add} />}>
      {Object.entries(record).map(([name, held], index) => {
        const title = `${noun} ${index + 1}`
        const path = [...group.path, name]
        return (
          <ItemCard
            key={title}
            title={title}
            tools={<IconButton icon={X} label="Remove" onClick={() => write(path, undefined)} />}
          >
            <NameSetting
              path={[...path, 'name']}
              label="Name"
              name={name}
              error={refuseName(name)}
              refuse={(next) => (names.includes(next) ? 'This name is taken.' : refuseName(next))}
              isRead={rename !== undefined}
              rename={(next) => (rename ? rename(name, next) : set(renameKey(record, name, next), 'typed'))}
            />
            {children(path, held)}
          </ItemCard>
        )
      })}
    </Items>
  )
}

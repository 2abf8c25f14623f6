// What every field of a connection's form shares, and the plain fields that are built on it.
import { type ComponentProps, createContext, type ReactNode, useContext } from 'react'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { Select } from '@/components/ui/select'
import type { SecretName } from '@/lib/nodes/call/connection'
import { CallError } from '@/lib/queries/client'
import type { Draft } from './draft'

export interface ConnectionForm {
  /** The connection's name, as far as it is typed. */
  name: string
  draft: Draft
  change(changes: Partial<Draft>): void
  /** The secrets that are stored, and that saving would keep. */
  stored: SecretName[]
  refusal: Error | null
}

export const FormContext = createContext<ConnectionForm | undefined>(undefined)

export function useConnectionForm(): ConnectionForm {
  return useContext(FormContext) as ConnectionForm
}

/** What a refusal says of the setting with this name, wherever that is nested. */
export function problemWith(refusal: Error | null, setting: string): string | undefined {
  const problems = (refusal instanceof CallError && refusal.body.fields) || []
  const problem = problems.find(({ field }) => field.includes('.') && field.split('.').includes(setting))
  return problem?.message.replace(`${problem.field} `, '').replace(/^./, (first) => first.toUpperCase())
}

type TextSetting = { [Setting in keyof Draft]: Draft[Setting] extends string ? Setting : never }[keyof Draft]

interface SettingProps {
  setting: TextSetting
  label: string
  help?: ReactNode
  className?: string
}

export function TextField({
  setting,
  label,
  help,
  className,
  ...input
}: SettingProps & ComponentProps<'input'>): ReactNode {
  const { draft, change, refusal } = useConnectionForm()
  return (
    <Field label={label} help={help} error={problemWith(refusal, setting)} className={className}>
      <Input
        value={draft[setting]}
        onChange={({ target }) => change({ [setting]: target.value })}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        {...input}
      />
    </Field>
  )
}

export function ChoiceField({
  setting,
  options,
  ...field
}: SettingProps & { options: Record<string, string> }): ReactNode {
  const { draft, change, refusal } = useConnectionForm()
  return (
    <Field {...field} error={problemWith(refusal, setting)}>
      <Select value={draft[setting]} onChange={({ target }) => change({ [setting]: target.value })}>
        {Object.entries(options).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
    </Field>
  )
}

/** Side by side, where there is room. */
export function Pair({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">{children}</div>
}

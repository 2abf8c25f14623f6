import type { ReactNode } from 'react'

interface ChoiceCardsProps {
  legend: string
  name: string
  defaultValue: string
  options: readonly { value: string; label: string; description: string }[]
  onChange?: (value: string) => void
}

/** One choice out of a few that each need a sentence. */
export function ChoiceCards({ legend, name, defaultValue, options, onChange }: ChoiceCardsProps): ReactNode {
  return (
    <fieldset className="grid min-w-0 gap-1.5">
      <legend className="mb-1.5 font-medium">{legend}</legend>
      {options.map(({ value, label, description }) => (
        <label
          key={value}
          className="grid cursor-pointer grid-cols-[auto_minmax(0,1fr)] items-center gap-x-2.5 rounded-lg border px-3 py-2 transition-colors hover:border-control has-checked:border-primary has-checked:bg-primary-soft"
        >
          <input
            type="radio"
            name={name}
            value={value}
            defaultChecked={value === defaultValue}
            onChange={onChange && (() => onChange(value))}
            className="size-3.5 accent-primary"
          />
          <span className="font-medium">{label}</span>
          <span className="col-start-2 text-xs text-muted-foreground">{description}</span>
        </label>
      ))}
    </fieldset>
  )
}

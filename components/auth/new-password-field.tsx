'use client'

import { Eye, EyeOff } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { limits } from '@/lib/limits'

interface NewPasswordFieldProps {
  label: string
  error?: string
  /** Follows the rule on length. */
  help?: string
  optional?: boolean
}

/** Its control is named `password`. It is typed only once, so it can be shown. */
export function NewPasswordField({ label, error, help = '', optional = false }: NewPasswordFieldProps): ReactNode {
  const [shown, setShown] = useState(false)
  return (
    <Field label={label} error={error} help={`At least ${limits.passwordLength.min} characters. ${help}`}>
      <div className="relative">
        <Input
          name="password"
          type={shown ? 'text' : 'password'}
          autoComplete="new-password"
          spellCheck={false}
          required={!optional}
          minLength={limits.passwordLength.min}
          className="pr-9"
        />
        <Button
          variant="ghost"
          size="sm"
          iconOnly
          aria-label="Show what is typed"
          aria-pressed={shown}
          onClick={() => setShown(!shown)}
          className="absolute top-1/2 right-0.5 -translate-y-1/2"
        >
          {shown ? <EyeOff className="size-3.5" /> : <Eye className="size-3.5" />}
        </Button>
      </div>
    </Field>
  )
}

'use client'

import { ChevronRight } from 'lucide-react'
import { Fragment, type ReactNode, useState } from 'react'
import { cn } from '@/components/ui/cn'
import { Prose } from './prose'
import { formsOf, limitsInWords, type Member, type Schemas, typeInWords } from './shape'

interface MembersProps {
  forms: Member[][]
  schemas: Schemas
  /** What is sent has its required fields marked, and a reply those that may be missing. */
  isInput: boolean
}

export function Members({ forms, ...rest }: MembersProps): ReactNode {
  return forms.map((members, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: the forms are never rearranged
    <Fragment key={index}>
      {index > 0 && <p className="py-1 text-xs font-medium text-muted-foreground">or</p>}
      <ul className="divide-y rounded-md border bg-surface">
        {members.map((member) => (
          <MemberRow key={member.name} member={member} {...rest} />
        ))}
      </ul>
    </Fragment>
  ))
}

function MemberRow({ member, schemas, isInput }: Omit<MembersProps, 'forms'> & { member: Member }): ReactNode {
  const { name, schema, isRequired, description } = member
  const [isOpen, setOpen] = useState(false)
  const inner = formsOf(schema, schemas)
  const facts = [typeInWords(schema, schemas), isInput ? limitsInWords(schema) : !isRequired && 'may be missing']
  return (
    <li className="wrap-anywhere px-2.5 py-1.5">
      <div className="flex flex-wrap items-baseline gap-x-2 text-xs">
        {inner.length > 0 ? (
          <button
            type="button"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
            className="rounded-sm font-mono font-medium text-link"
          >
            {name}
            <ChevronRight
              aria-hidden
              className={cn('ml-0.5 inline size-3 transition-transform', isOpen && 'rotate-90')}
            />
          </button>
        ) : (
          <code className="font-mono font-medium">{name}</code>
        )}
        <span className="min-w-0 text-muted-foreground">{facts.filter(Boolean).join(', ')}</span>
        {isInput && isRequired && <span className="text-warning">required</span>}
      </div>
      {description && (
        <p className="mt-0.5 text-xs text-muted-foreground">
          <Prose>{description}</Prose>
        </p>
      )}
      {isOpen && (
        <div className="mt-1.5 mb-1">
          <Members forms={inner} schemas={schemas} isInput={isInput} />
        </div>
      )}
    </li>
  )
}

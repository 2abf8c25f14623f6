'use client'

import { ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Callout } from '@/components/ui/callout'
import { RowNumber, RowProblems, SomeOf } from '@/components/ui/some-of'
import { Tabs, TabsContent, TabsList, TabsTrigger } from '@/components/ui/tabs'
import type { Role } from '@/lib/server/auth/actor'
import type { PeopleImport } from '@/lib/server/services/users/import'
import type { Change, Profile } from '@/lib/server/services/users/import/plan'
import { people } from './counts'
import { roleLook } from './roles'

const rank: Record<Role, number> = { member: 0, author: 1, admin: 2 }

const facts: Record<string, (profile: Profile) => string> = {
  Name: ({ name }) => name,
  Role: ({ role }) => roleLook[role].label,
  Groups: ({ groups }) => groups.join(', '),
  Manager: ({ manager }) => manager ?? '',
  State: ({ active }) => (active ? 'Active' : 'Deactivated'),
}

/** Somebody who is reactivated had no rights until now. */
const isRaised = ({ before, after }: Change): boolean =>
  after.active && rank[after.role] > rank[before?.active ? before.role : 'member']
const isDeactivated = ({ before, after }: Change): boolean => Boolean(before?.active) && !after.active
const isWeighty = (change: Change): boolean => isRaised(change) || isDeactivated(change)

/** What the admin has to agree to in so many words, if anything. */
export function weightyChanges({ added, changed }: PeopleImport): string | undefined {
  const [raised, deactivated] = [[...added, ...changed].filter(isRaised), changed.filter(isDeactivated)]
  const deeds = [
    raised.length > 0 && `give ${people(raised.length)} more rights`,
    deactivated.length > 0 && `deactivate ${people(deactivated.length)}`,
  ].filter(Boolean)
  return deeds.length > 0 ? `Yes, ${deeds.join(' and ')}` : undefined
}

export function ImportPreview({ preview }: { preview: PeopleImport }): ReactNode {
  const { added, changed, errors, unchanged, ignoredColumns } = preview
  const weighty = [...added, ...changed].filter(isWeighty)
  const sections = [
    { label: 'Errors', count: errors.length, content: <RowProblems problems={errors} /> },
    { label: 'To check', count: weighty.length, content: <Changes label="To check" changes={weighty} /> },
    { label: 'Added', count: added.length, content: <Changes label="Added" changes={added} /> },
    { label: 'Changed', count: changed.length, content: <Changes label="Changed" changes={changed} /> },
  ].filter(({ count }) => count > 0)

  return (
    <>
      {errors.length > 0 && (
        <Callout tone="danger">
          Nothing is imported while a row has an error. Mend the file, and choose it again.
        </Callout>
      )}
      {sections.length === 0 ? (
        <Callout tone="success">This file changes nothing.</Callout>
      ) : (
        <Tabs defaultValue="0">
          <TabsList aria-label="Preview">
            {sections.map(({ label, count }, place) => (
              <TabsTrigger key={label} value={String(place)}>
                {label} <Badge tone={label === 'Errors' ? 'danger' : 'neutral'}>{count.toLocaleString('en')}</Badge>
              </TabsTrigger>
            ))}
          </TabsList>
          {sections.map(({ label, content }, place) => (
            <TabsContent key={label} value={String(place)} className="mt-3 rounded-lg">
              {content}
            </TabsContent>
          ))}
        </Tabs>
      )}
      <p className="wrap-anywhere text-xs text-muted-foreground">
        Unchanged: {people(unchanged)}.{ignoredColumns.length > 0 && ` Columns not used: ${ignoredColumns.join(', ')}.`}
      </p>
    </>
  )
}

function Changes({ label, changes }: { label: string; changes: Change[] }): ReactNode {
  return (
    <SomeOf label={label} items={changes}>
      {(change) => (
        <>
          <RowNumber row={change.row} />
          <div className="min-w-0 flex-1">
            <p className="flex flex-wrap items-center gap-x-2">
              <span className="font-medium">{change.after.name}</span>
              <span className="text-muted-foreground">{change.email}</span>
              {isRaised(change) && <Badge tone="warning">More rights</Badge>}
              {isDeactivated(change) && <Badge tone="warning">Open tasks go to their manager</Badge>}
            </p>
            <Facts {...change} />
          </div>
        </>
      )}
    </SomeOf>
  )
}

function Facts({ before, after }: Change): ReactNode {
  const isObvious = (name: string): boolean => name === 'Name' || (name === 'State' && after.active)
  const shown = Object.entries(facts).filter(([name, read]) =>
    before ? read(before) !== read(after) : read(after) && !isObvious(name),
  )
  return (
    <dl className="mt-0.5 flex flex-wrap gap-x-4 gap-y-0.5 text-xs">
      {shown.map(([name, read]) => (
        <div key={name} className="flex gap-1.5">
          <dt className="shrink-0 text-muted-foreground">{name}</dt>
          <dd>
            {before && (
              <>
                <del className="text-muted-foreground">{read(before) || 'none'}</del>
                <ArrowRight role="img" aria-label=" becomes " className="mx-1 inline size-3" />
              </>
            )}
            {read(after) || 'none'}
          </dd>
        </div>
      ))}
    </dl>
  )
}

'use client'

import { ChevronRight, Download, SearchX } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Card, CardHeader } from '@/components/ui/card'
import { cn } from '@/components/ui/cn'
import { EmptyState } from '@/components/ui/empty-state'
import { Loaded } from '@/components/ui/loaded'
import { Page, PageHeader } from '@/components/ui/page'
import { Rows } from '@/components/ui/rows'
import { SearchInput } from '@/components/ui/search-input'
import { Select } from '@/components/ui/select'
import type { Tone } from '@/components/ui/tone'
import { useUrlParams } from '@/components/ui/use-url-params'
import { useApiDescription } from '@/lib/queries/api-description'
import type { Description } from '@/lib/server/api/description/document'
import { CallDetails } from './call-details'
import { callsIn, type ListedCall, matches } from './calls'
import { Prose } from './prose'

const methodTones: Record<string, Tone> = { GET: 'info', POST: 'success', DELETE: 'danger' }

export function ReferenceScreen(): ReactNode {
  const description = useApiDescription()
  return (
    <Page>
      <PageHeader
        breadcrumb={[{ label: 'API keys', href: '/settings?tab=keys' }]}
        title="API reference"
        description={description.data && <Prose>{description.data.info.description}</Prose>}
        actions={
          <Button asChild>
            <a href="/api/v1/openapi.json" download="throughline-openapi.json">
              <Download />
              OpenAPI
            </a>
          </Button>
        }
      />
      <Loaded query={description}>{(api) => <Areas api={api} />}</Loaded>
    </Page>
  )
}

function Areas({ api }: { api: Description }): ReactNode {
  const [{ q, area, call: linked }, setParams] = useUrlParams(['q', 'area', 'call'])
  const found = callsIn(api).filter((call) => matches(call, q) && (!area || call.tags[0] === area))
  const areas = api.tags
    .map((tag) => ({ ...tag, calls: found.filter(({ tags }) => tags[0] === tag.name) }))
    .filter(({ calls }) => calls.length > 0)
  return (
    <>
      <search className="flex flex-wrap gap-2">
        <SearchInput
          label="Search the API"
          placeholder="Address, words or an error’s code"
          value={q}
          onSearch={(words) => setParams({ q: words })}
          className="min-w-0 flex-1 basis-52"
        />
        <Select
          aria-label="Area"
          value={area}
          onChange={({ target }) => setParams({ area: target.value })}
          className="w-44 max-sm:grow"
        >
          <option value="">All areas</option>
          {api.tags.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      </search>
      {areas.length === 0 && (
        <EmptyState
          icon={SearchX}
          title="No calls match"
          description="Search reads addresses, summaries, parameters and the codes of errors."
          action={<Button onClick={() => setParams({ q: '', area: '' })}>Clear filters</Button>}
        />
      )}
      {areas.map(({ name, description, calls }) => (
        <Card key={name}>
          <CardHeader title={name} description={description} />
          <Rows aria-label={name} className="rounded-t-none">
            {calls.map((call) => (
              <CallRow
                key={call.operationId}
                call={call}
                api={api}
                isLinked={call.operationId === linked}
                onToggle={(isOpen) => setParams({ call: isOpen ? call.operationId : '' })}
              />
            ))}
          </Rows>
        </Card>
      ))}
    </>
  )
}

interface CallRowProps {
  call: ListedCall
  api: Description
  /** The address names it, so it begins open and in view. */
  isLinked: boolean
  onToggle: (isOpen: boolean) => void
}

function CallRow({ call, api, isLinked, onToggle }: CallRowProps): ReactNode {
  const { method, path, summary } = call
  const [isOpen, setOpen] = useState(isLinked)
  const linkedRow = useRef<HTMLLIElement>(null)
  useEffect(() => void linkedRow.current?.scrollIntoView({ block: 'nearest' }), [])
  return (
    <li ref={isLinked ? linkedRow : undefined}>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => {
          setOpen(!isOpen)
          onToggle(!isOpen)
        }}
        className="flex w-full items-center gap-3 px-4 py-2 text-left -outline-offset-2 transition-colors hover:bg-muted"
      >
        <Badge tone={methodTones[method] ?? 'warning'} className="w-15 justify-center font-mono">
          {method}
        </Badge>
        <span className="grid min-w-0 flex-1 grid-cols-1 items-baseline gap-x-4 md:grid-cols-2">
          <code className="wrap-anywhere font-mono text-xs font-medium">{path}</code>
          <span className="text-muted-foreground">{summary}</span>
        </span>
        <ChevronRight
          aria-hidden
          className={cn('size-3.5 shrink-0 text-muted-foreground transition-transform', isOpen && 'rotate-90')}
        />
      </button>
      {isOpen && <CallDetails call={call} api={api} />}
    </li>
  )
}

'use client'

import { createContext, type ReactNode, useContext, useMemo, useSyncExternalStore } from 'react'
// Who fills a form in, and how they write numbers and times.
import type { FormContext } from '@/lib/nodes/fields'
import type { Person } from '@/lib/nodes/kind'

const ViewerContext = createContext<Person | undefined>(undefined)

export function FormViewer({ person, children }: { person: Person; children: ReactNode }): ReactNode {
  return <ViewerContext value={person}>{children}</ViewerContext>
}

export function useFormViewer(): Person | undefined {
  return useContext(ViewerContext)
}

/** The `context` of a form in a request of this person's. */
export function useRequesterContext(requester: Person | undefined): Partial<FormContext> {
  return useMemo(() => (requester ? { request: { requester: { ...requester } } } : {}), [requester])
}

interface Region {
  locale: string
  timeZone: string
  /** False on the server, which does not know them. */
  isKnown: boolean
}

const ON_SERVER: Region = { locale: 'en', timeZone: 'UTC', isKnown: false }
let inBrowser: Region | undefined

function regionOfBrowser(): Region {
  const { locale, timeZone } = inBrowser ?? new Intl.DateTimeFormat().resolvedOptions()
  inBrowser ??= { locale, timeZone, isKnown: true }
  return inBrowser
}

const neverChanges = (): (() => void) => () => {}

export function useRegion(): Region {
  return useSyncExternalStore(neverChanges, regionOfBrowser, () => ON_SERVER)
}

// Who is looking at a page, or calling a server action.
import { headers } from 'next/headers'
import { redirect } from 'next/navigation'
import { cache } from 'react'
import type { Actor } from './actor'
import { identifyBySession } from './identify'

export const currentViewer = cache(async (): Promise<Actor | null> => identifyBySession(await headers()))

/** Every page calls this itself, since a layout does not run again on navigation. `path` is where to come back to. */
export async function requireViewer(path: string): Promise<Actor> {
  return (await currentViewer()) ?? redirect(`/sign-in?next=${encodeURIComponent(path)}`)
}

'use server'

import { loadDemo } from '../server/services/demo/load'
import { removeDemo } from '../server/services/demo/remove'
import type { DemoRemoval, DemoStatus } from '../server/services/demo/views'
import type { ActionResult } from './result'
import { asViewer } from './run'

export async function loadDemoAction(): Promise<ActionResult<DemoStatus>> {
  return asViewer(loadDemo)
}

export async function removeDemoAction(): Promise<ActionResult<DemoRemoval>> {
  return asViewer(removeDemo)
}

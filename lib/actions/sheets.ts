'use server'

import { readSpreadsheet } from '../server/services/sheets'
import type { Sheet } from '../sheet/sheet'
import type { ActionResult } from './result'
import { asViewer } from './run'

export async function readSpreadsheetAction(file: Blob): Promise<ActionResult<Sheet[]>> {
  return asViewer((actor) => readSpreadsheet(actor, file))
}

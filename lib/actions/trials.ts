'use server'

import { parseValueText } from '../server/services/input'
import { runErrand } from '../server/services/trials/errands'
import { deleteScenario, saveScenario } from '../server/services/trials/scenarios'
import type { ScenarioSummary } from '../server/services/trials/views'
import { writeJson } from '../value'
import type { ActionResult } from './result'
import { asViewer } from './run'

/** The errand and its result travel as JSON text, which keeps every digit and every key. */
export async function runErrandAction(errandJson: string): Promise<ActionResult<string>> {
  return asViewer(async (actor) => writeJson(await runErrand(actor, parseValueText(errandJson))))
}

export async function saveScenarioAction(key: string, scenarioJson: string): Promise<ActionResult<ScenarioSummary>> {
  return asViewer((actor) => saveScenario(actor, key, parseValueText(scenarioJson)))
}

export async function deleteScenarioAction(key: string, id: string): Promise<ActionResult<void>> {
  return asViewer((actor) => deleteScenario(actor, key, id))
}

import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { ScenarioResult } from '@/lib/server/services/trials/views'
import { ScenarioRow } from '../trial/scenarios'
import { CheckBox, Pending } from './check-box'

interface ScenarioChecksProps {
  results: UseQueryResult<{ items: ScenarioResult[] }>
  onLeave(): void
}

export function failuresIn(results: ScenarioResult[] = []): ScenarioResult[] {
  return results.filter(({ verdict }) => verdict.outcome !== 'same')
}

export function ScenarioChecks({ results, onLeave }: ScenarioChecksProps): ReactNode {
  if (!results.data) return <Pending name="Scenarios" query={results} label="Checking the scenarios…" />
  const { length } = results.data.items
  if (length === 0) return null

  const failures = failuresIn(results.data.items)
  if (failures.length === 0) {
    return (
      <CheckBox
        name="Scenarios"
        tone="success"
        title={length === 1 ? 'The scenario passes' : `All ${length} scenarios pass`}
      />
    )
  }
  return (
    <CheckBox
      name="Scenarios"
      tone="danger"
      title={
        length === 1
          ? 'The scenario fails'
          : `${failures.length} of ${length} scenarios ${failures.length === 1 ? 'fails' : 'fail'}`
      }
      detail="If the change is meant, open the scenario and save it again."
    >
      {failures.map((scenario) => (
        <ScenarioRow key={scenario.id} scenario={scenario} verdict={scenario.verdict} onOpened={onLeave} />
      ))}
    </CheckBox>
  )
}

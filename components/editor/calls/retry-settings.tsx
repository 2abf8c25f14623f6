import type { ReactNode } from 'react'
import { limits } from '@/lib/limits'
import { DurationSetting, NumberSetting } from '../settings/controls'

export function RetrySettings(): ReactNode {
  return (
    <>
      <DurationSetting
        path={['timeout']}
        label="Time limit"
        fallbackMs={limits.actionDeadlineMs.default}
        help="For all tries together."
      />
      <NumberSetting path={['retries']} label="Retries" placeholder={String(limits.retries.default)} />
      <DurationSetting path={['retryDelay']} label="Wait before a retry" fallbackMs={limits.retryDelayMs.default} />
    </>
  )
}

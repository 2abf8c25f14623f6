export const demoStates = ['absent', 'loading', 'loaded', 'removing', 'interrupted'] as const

export interface DemoStatus {
  /** `interrupted`: loading or removing stopped halfway. Either can be asked for again. */
  state: (typeof demoStates)[number]
  /** While it is loading or being removed. */
  progress: { message: string; percent: number } | null
}

export interface DemoRemoval {
  people: number
  workflows: number
  requests: number
  /** Where real work has come to touch the demo company: what stays, and what is affected. */
  notes: string[]
}

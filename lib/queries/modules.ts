import { type UseInfiniteQueryResult, type UseQueryResult, useQueryClient } from '@tanstack/react-query'
import type { ModuleSummary, ModuleView } from '../server/services/modules'
import { useOne } from './use-one'
import { usePaged } from './use-paged'

export function useModules(): UseInfiniteQueryResult<ModuleSummary[]> {
  return usePaged('/modules')
}

/** Never kept between visits, so that nobody starts editing old code. */
export function useModule(name: string): UseQueryResult<ModuleView> {
  return useOne(`/modules/${name}`)
}

/** Shows what a save gave back, without waiting to read it again. */
export function useShowSavedModule(): (saved: ModuleView) => void {
  const client = useQueryClient()
  return (saved) => void client.setQueryData([`/modules/${saved.name}`], saved)
}

import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query'
import { limits } from '../limits'
import type { Operation, OperationSummary } from '../nodes/call/operation'
import type { DescriptionImport, DescriptionPreview } from '../server/services/connections/descriptions'
import { getAll, getJson, postFile } from './client'

export function operationsPath(connection: string): string {
  return `/connections/${encodeURIComponent(connection)}/operations`
}

export function fetchOperation(connection: string, id: string): Promise<Operation> {
  return getJson(`${operationsPath(connection)}/${encodeURIComponent(id)}`)
}

export function useOperation(connection: string, id: string): UseQueryResult<Operation> {
  return useQuery({ queryKey: [operationsPath(connection), id], queryFn: () => fetchOperation(connection, id) })
}

/** All of them, so that a picker answers each keystroke at once. */
export function useAllOperations(connection: string): UseQueryResult<OperationSummary[]> {
  const path = operationsPath(connection)
  return useQuery({
    queryKey: [path, { isWhole: true }],
    queryFn: ({ signal }) => getAll<OperationSummary>(path, { limit: limits.pageSize.max }, signal),
  })
}

export function useDescriptionPreview(): UseMutationResult<DescriptionPreview, Error, File> {
  return useMutation({ mutationFn: (file) => postFile('/descriptions/preview', {}, file) })
}

export function useImportPreview(connection: string): UseMutationResult<DescriptionImport, Error, File> {
  return useMutation({ mutationFn: (file) => postFile(operationsPath(connection), { preview: 'true' }, file) })
}

export function useImport(): UseMutationResult<DescriptionImport, Error, { connection: string; file: File }> {
  const client = useQueryClient()
  return useMutation({
    mutationFn: ({ connection, file }) => postFile(operationsPath(connection), {}, file),
    onSuccess: () =>
      void client.invalidateQueries({
        predicate: ({ queryKey }) => /^\/(connections|catalog)/.test(String(queryKey[0])),
      }),
  })
}

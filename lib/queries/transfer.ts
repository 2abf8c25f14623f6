import { keepPreviousData, skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query'
import { useId } from 'react'
import type { ImportPreview } from '../server/services/transfer/views'
import type { Export } from '../workflow/export/format'
import { postJson } from './client'

/** For a file that stays the same while this is mounted. One without parts needs no preview. */
export function useImportPreview(file: Export, connections: Record<string, string>): UseQueryResult<ImportPreview> {
  return useQuery({
    queryKey: ['/imports/preview', useId(), connections],
    queryFn: file.parts
      ? ({ signal }) => postJson<ImportPreview>('/imports/preview', { file, connections }, signal)
      : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
}

import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query'
import type { ActionResult } from '../actions/result'
import { unwrap } from './client'

interface Reactions<Value> {
  onSuccess?: (value: Value) => void
  onError?: (error: Error) => void
}

/** Runs a server action, then reads again what is on screen: a refusal too often means that it was out of date. */
export function useChange<Value, Input = void>(
  action: (input: Input) => Promise<ActionResult<Value>>,
  reactions: Reactions<Value> = {},
): UseMutationResult<Value, Error, Input> {
  const client = useQueryClient()
  return useMutation({
    mutationFn: (input: Input) => unwrap(action(input)),
    ...reactions,
    onSettled: () => void client.invalidateQueries({ predicate: ({ meta }) => !meta?.isFinal }),
  })
}

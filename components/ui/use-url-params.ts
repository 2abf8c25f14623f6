import { useSearchParams } from 'next/navigation'

/** State that lives in the address, so that it outlasts a reload and can be shared. An empty value is left out. */
export function useUrlParams<Name extends string>(
  names: readonly Name[],
): [Record<Name, string>, (changes: Partial<Record<Name, string>>) => void] {
  const params = useSearchParams()
  const values = Object.fromEntries(names.map((name) => [name, params.get(name) ?? '']))
  return [values as Record<Name, string>, changeParams]
}

function changeParams(changes: Partial<Record<string, string>>): void {
  const url = new URL(location.href)
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value)
    else url.searchParams.delete(name)
  }
  history.replaceState(null, '', url)
}

export interface QueryProps {
  searchParams: Promise<Record<string, string>>
}

/** A page's path with its query, so that signing in leads back to the same filters. */
export async function withQuery(path: string, { searchParams }: QueryProps): Promise<string> {
  const query = String(new URLSearchParams(await searchParams))
  return query ? `${path}?${query}` : path
}

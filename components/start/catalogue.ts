import { withWords } from '@/components/ui/with-words'
import { byName } from '@/lib/by-name'
import { limits } from '@/lib/limits'
import type { ListedForm } from '@/lib/server/services/workflows/forms'

/** Those that hold every word: the few used last, and then the others by name. */
export function arrangeForms(forms: ListedForm[], search: string): Record<'recent' | 'others', ListedForm[]> {
  const found = withWords(forms, search, ({ key, name, description }) => `${key} ${name} ${description ?? ''}`)
  const recent = found
    .filter(({ lastStartedAt }) => lastStartedAt)
    .sort((left, right) => String(right.lastStartedAt).localeCompare(String(left.lastStartedAt)))
    .slice(0, limits.recentForms)
  const others = found.filter((form) => !recent.includes(form))
  return { recent, others: others.sort(byName) }
}

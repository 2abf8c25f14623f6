import { limits } from '@/lib/limits'
import type { ListedForm } from '@/lib/server/services/workflows/forms'

/** Without letter case and accents. */
function fold(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase()
}

/** Those that hold every word: the few used last, and then the others by name. */
export function arrangeForms(forms: ListedForm[], search: string): Record<'recent' | 'others', ListedForm[]> {
  const words = fold(search).split(/\s+/)
  const found = forms.filter(({ key, name, description }) => {
    const text = fold(`${key} ${name} ${description ?? ''}`)
    return words.every((word) => text.includes(word))
  })
  const recent = found
    .filter(({ lastStartedAt }) => lastStartedAt)
    .sort((left, right) => String(right.lastStartedAt).localeCompare(String(left.lastStartedAt)))
    .slice(0, limits.recentForms)
  const others = found.filter((form) => !recent.includes(form))
  return { recent, others: others.sort((left, right) => left.name.localeCompare(right.name)) }
}

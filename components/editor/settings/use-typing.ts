import { type ChangeEvent, type KeyboardEvent, useState } from 'react'

interface Typing {
  /** Why the text as typed cannot go into the draft. */
  refusal: string | undefined
  control: {
    value: string
    onChange(event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void
    onKeyDown(event: KeyboardEvent): void
    onBlur(): void
  }
}

/** For text that the draft cannot hold at every keystroke. The control shows what is typed, and passes on what fits. */
export function useTyping(
  held: string,
  commit: (text: string) => void,
  refuse?: (text: string) => string | undefined,
): Typing {
  const [typed, setTyped] = useState<{ text: string; refusal?: string }>()
  return {
    refusal: typed?.refusal,
    control: {
      value: typed?.text ?? held,
      onChange({ target: { value: text } }) {
        const refusal = text === held ? undefined : refuse?.(text)
        setTyped({ text, refusal })
        if (!refusal) commit(text)
      },
      onKeyDown({ key, ctrlKey, metaKey }) {
        // Undo and redo change the draft underneath.
        if ((ctrlKey || metaKey) && /^[zy]$/i.test(key)) setTyped(undefined)
      },
      onBlur: () => setTyped(undefined),
    },
  }
}

/** For a name that others read. It changes only when typing ends, since the names on the way may mean something else. */
export function useNaming(
  held: string,
  commit: (name: string) => void,
  refuse: (name: string) => string | undefined,
): Typing {
  const [typed, setTyped] = useState<string>()
  const isNew = typed !== undefined && typed !== held
  const refusal = isNew ? refuse(typed) : undefined

  function finish(): void {
    if (isNew && !refusal) commit(typed)
    setTyped(undefined)
  }

  return {
    refusal,
    control: {
      value: typed ?? held,
      onChange: ({ target }) => setTyped(target.value),
      onKeyDown(event) {
        const isChord = event.ctrlKey || event.metaKey
        if ((event.key === 'Enter' || (isChord && event.key === 's')) && !refusal) finish()
        if (!isNew || !(event.key === 'Escape' || (isChord && event.key === 'z'))) return
        // It takes back the typing, and nothing besides.
        event.preventDefault()
        event.stopPropagation()
        setTyped(undefined)
      },
      onBlur: finish,
    },
  }
}

'use client'

import { FileSpreadsheet } from 'lucide-react'
import type { ReactNode } from 'react'
import { limits } from '@/lib/limits'
import { type FileChoice, FileDrop } from './file-drop'

export function SpreadsheetDrop(choice: FileChoice): ReactNode {
  return (
    <FileDrop
      {...choice}
      icon={FileSpreadsheet}
      kinds="CSV or Excel (.xlsx)"
      accept=".csv,.tsv,.txt,.xlsx,.xlsm"
      maxBytes={limits.sheet.bytes}
    />
  )
}

'use server'

import { action } from '@/app/doors/action'
import { ImportFile, importFile } from '@/lib/imports/import-file'
import { PreviewImport, previewImport } from '@/lib/imports/preview-import'

export const previewImportAction = action(PreviewImport, previewImport)
export const importFileAction = action(ImportFile, importFile)

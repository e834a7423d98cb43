; The Windows installer, for the user alone. release.sh defines FILES, VERSION and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name fragplay
OutFile "${OUTPUT}"
Icon ../assets/windows/fragplay.ico
InstallDir "$LOCALAPPDATA\Programs\fragplay"
Page directory
Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

!define CLASSES "Software\Classes"
!define TYPE "fragplay.shader"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\fragplay"
!define PATH_ENTRY "Software\Microsoft\Windows\CurrentVersion\App Paths\fragplay.exe"

!macro EachExtension action
  !insertmacro ${action} .fplay
  !insertmacro ${action} .frag
  !insertmacro ${action} .fs
  !insertmacro ${action} .glsl
  !insertmacro ${action} .klproj
!macroend

; "Open with" offers fragplay. A double click takes it only where no other program has the type.
!macro Register extension
  WriteRegStr HKCU "${CLASSES}\${extension}\OpenWithProgids" "${TYPE}" ""
  ReadRegStr $0 HKCU "${CLASSES}\${extension}" ""
  ReadRegStr $1 HKLM "${CLASSES}\${extension}" ""
  StrCmp "$0$1" "" 0 +2
    WriteRegStr HKCU "${CLASSES}\${extension}" "" "${TYPE}"
!macroend

!macro Unregister extension
  DeleteRegValue HKCU "${CLASSES}\${extension}\OpenWithProgids" "${TYPE}"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${extension}\OpenWithProgids"
  ReadRegStr $0 HKCU "${CLASSES}\${extension}" ""
  StrCmp $0 "${TYPE}" 0 +2
    DeleteRegValue HKCU "${CLASSES}\${extension}" ""
  DeleteRegKey /ifempty HKCU "${CLASSES}\${extension}"
!macroend

!macro TellExplorer
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; SHCNE_ASSOCCHANGED
!macroend

Section
  SetOutPath $INSTDIR
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath $PICTURES ; where the shortcut starts, and so saves its screenshots
  CreateShortcut "$SMPROGRAMS\fragplay.lnk" "$INSTDIR\fragplay.exe"

  WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "Shader"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "$INSTDIR\fragplay.exe,0"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"$INSTDIR\fragplay.exe" "%1"'
  !insertmacro EachExtension Register
  !insertmacro TellExplorer

  WriteRegStr HKCU "${PATH_ENTRY}" "" "$INSTDIR\fragplay.exe"
  WriteRegStr HKCU "${ENTRY}" DisplayName fragplay
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\fragplay.exe"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

; Only what was installed is removed: the user may have put ffmpeg there, or shaders.
Section Uninstall
  !include "${FILES}.removal.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\fragplay.lnk"
  !insertmacro EachExtension Unregister
  DeleteRegKey HKCU "${CLASSES}\${TYPE}"
  DeleteRegKey HKCU "${PATH_ENTRY}"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro TellExplorer
SectionEnd

; The installer for Windows. wrappers.py defines VERSION, RUNTIME (the folder to pack) and INSTALLER.
; /S installs it without a window, and /D=FOLDER, last and unquoted, chooses the folder.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor lzma

!include LogicLib.nsh
!include MUI2.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\dicepress"
!define HOME "$INSTDIR\dicepress-runtime"
!define UNINSTALLER "$INSTDIR\Uninstall dicepress.exe"
!define SHORTCUT "$SMPROGRAMS\dicepress.lnk"
!define START "-I -m dicepress.app.shortcut"

Name dicepress
BrandingText "dicepress ${VERSION}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\dicepress"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON "${RUNTIME}\dicepress.ico"
!define MUI_UNICON "${RUNTIME}\dicepress.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs dicepress ${VERSION} for you alone, in place of any other version. \
    Your projects stay as they are.$\n$\nIt takes a minute or two."
!define MUI_FINISHPAGE_TEXT "dicepress is now in the Start menu. It opens in your browser."
!define MUI_FINISHPAGE_RUN "${HOME}\pythonw.exe"
!define MUI_FINISHPAGE_RUN_PARAMETERS "${START}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes dicepress. Your projects stay as they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows cannot delete a program while it runs, nor open it for writing, which is how this knows.
!macro RemoveRuntime
    ${If} ${FileExists} "${HOME}\python.exe"
        nsExec::Exec '"${HOME}\python.exe" -I -m dicepress app --quit'
        Pop $0
    ${EndIf}
    StrCpy $1 0
    ${DoWhile} ${FileExists} "${HOME}\python.exe"
        ClearErrors
        FileOpen $0 "${HOME}\python.exe" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        Sleep 500
        IntOp $1 $1 + 1
        ${If} $1 > 30
            MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
                "dicepress is still running, perhaps in a terminal or for a text editor. Close that, and try again." \
                /SD IDCANCEL IDRETRY +2
            Abort "dicepress is still running, so nothing was changed."
            StrCpy $1 0
        ${EndIf}
    ${Loop}
    RMDir /r "${HOME}"
!macroend

Section
    SetOutPath "$INSTDIR"
    !insertmacro RemoveRuntime
    SetOutPath "${HOME}"
    File /r "${RUNTIME}\*"
    WriteUninstaller "${UNINSTALLER}"

    ; A shortcut starts in the last OutPath, and a folder in which a program runs cannot be removed.
    SetOutPath "$PROFILE"
    CreateShortcut "${SHORTCUT}" "${HOME}\pythonw.exe" "${START}" "${HOME}\dicepress.ico"

    WriteRegStr HKCU "${LISTING}" DisplayName dicepress
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${HOME}\dicepress.ico"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"${UNINSTALLER}"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveRuntime
    Delete "${SHORTCUT}"
    DeleteRegKey HKCU "${LISTING}"
    Delete "${UNINSTALLER}"
    ; Without /r, it stays if anything of the user's is in it.
    RMDir "$INSTDIR"
SectionEnd

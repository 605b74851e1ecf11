; Inno Setup 6 makes a per-user installer from dist\tangent-builder:
;   iscc /DVersion=0.1.0 packaging\windows\installer.iss

[Setup]
AppId=TangentBuilder
AppName=Tangent Builder
AppVersion={#Version}
DefaultDirName={autopf}\Tangent Builder
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
UninstallDisplayIcon={app}\Tangent Builder.exe
SourceDir=..\..
OutputDir=dist
OutputBaseFilename=tangent-builder-{#Version}-windows-setup
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An earlier version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\tangent-builder\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Tangent Builder"; Filename: "{app}\Tangent Builder.exe"

[Registry]
; Windows goes by the last extension alone, so the app joins "Open with" for .json and does not claim it.
Root: HKA; Subkey: "Software\Classes\.json\OpenWithProgids"; ValueType: string; ValueName: "TangentBuilder.Character"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\TangentBuilder.Character"; ValueType: string; ValueData: "Tangent character"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\TangentBuilder.Character\DefaultIcon"; ValueType: string; ValueData: "{app}\Tangent Builder.exe,0"
Root: HKA; Subkey: "Software\Classes\TangentBuilder.Character\shell\open\command"; ValueType: string; ValueData: """{app}\Tangent Builder.exe"" ""%1"""

[Run]
Filename: "{app}\Tangent Builder.exe"; Description: "Open Tangent Builder"; Flags: nowait postinstall skipifsilent

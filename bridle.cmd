@echo off
rem Runs Bridle on Windows: from the archive, from beside its jar, or from a checkout in which
rem "mvn -Dquick package" has been run. It writes nothing of its own to standard output.
setlocal DisableDelayedExpansion

set "java=java"
if exist "%JAVA_HOME%\bin\java.exe" set "java=%JAVA_HOME%\bin\java.exe"
if exist "%~dp0runtime\bin\java.exe" set "java=%~dp0runtime\bin\java.exe"

set "jar="
for %%f in ("%~dp0bridle-*.jar" "%~dp0target\bridle.jar" "%~dp0lib\bridle.jar") do if exist "%%~f" set "jar=%%~f"
if not defined jar (
  >&2 echo bridle: No jar was found. Put bridle-VERSION.jar beside this file, or run: mvn -Dquick package
  exit /b 1
)

"%java%" -Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr -XX:+UseSerialGC ^
  -XX:TieredStopAtLevel=1 -Xms16m %BRIDLE_JAVA_OPTIONS% -jar "%jar%" %*
exit /b %errorlevel%

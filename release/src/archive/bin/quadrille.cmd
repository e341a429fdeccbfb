@echo off
rem Runs Quadrille on Windows. See docs/install.md.
setlocal
for %%F in ("%~dp0..") do set "install=%%~fF"

set "java=java.exe"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
if not defined QUADRILLE_DEPLOY set "QUADRILLE_DEPLOY=%APPDATA%\quadrille\deploy"

rem The collector with the best throughput, unless the user names one: the JVM refuses two.
set "collector=-XX:+UseParallelGC"
set QUADRILLE_OPTS 2>nul | findstr /r /c:"-XX:+Use[A-Za-z0-9]*GC" >nul && set "collector="

rem The JVM keeps an archive of loaded classes up to date by itself.
if not exist "%LOCALAPPDATA%\quadrille" mkdir "%LOCALAPPDATA%\quadrille" 2>nul

"%java%" "@%install%\bin\jvm.options" %collector% -XX:+AutoCreateSharedArchive ^
    "-XX:SharedArchiveFile=%LOCALAPPDATA%\quadrille\classes.jsa" %QUADRILLE_OPTS% "-Dquadrille.home=%install%" ^
    "-Dquadrille.deploy=%QUADRILLE_DEPLOY%" "-Dquadrille.bundles=%install%\bundles" -jar "%install%\launcher.jar" %*
set "status=%ERRORLEVEL%"
if "%status%" == "9009" echo error: Java was not found; install Java 25 or newer, and put it on the PATH or set JAVA_HOME 1>&2
exit /b %status%

<?xml version="1.0" encoding="UTF-8"?>
<!-- What the archives hold. The module's POM runs these targets, and indexes the bundles in between. -->
<project>
  <property name="root" location=".."/>
  <property name="version" value="${project.version}"/>
  <property name="artifacts" value="${stage}/repository/dev/quadrille"/>

  <target name="stage" depends="empty, program, manual, artifacts, feature"/>

  <target name="empty">
    <delete dir="${stage}"/>
  </target>

  <target name="program">
    <copy todir="${stage}">
      <fileset dir="src/archive"/>
      <fileset dir="${root}/launcher/target" includes="launcher.jar lib/*.jar" excludes="lib/*-annotations.jar"/>
      <fileset dir="${root}/distribution/target" includes="bundles/*.jar commands/*/*.jar spark/*"/>
    </copy>
    <copy todir="${stage}/bin" flatten="true">
      <fileset dir="${root}" includes="quadrille launcher/jvm.options"/>
    </copy>
  </target>

  <target name="manual">
    <copy todir="${stage}">
      <fileset dir="${root}" includes="README.md CHANGELOG.md LICENSE docs/** examples/**"
               excludes="**/target/** **/results/** **/__pycache__/**"/>
    </copy>
    <copy file="${root}/examples/embedding/target/example.jar" todir="${stage}/examples/embedding"/>
    <unzip src="${root}/framework-api/target/framework-api-${version}-javadoc.jar" dest="${stage}/docs/api"/>
  </target>

  <!-- A Maven repository, for projects and for Karaf. -->
  <target name="artifacts">
    <copy file="${root}/pom.xml" tofile="${artifacts}/quadrille/${version}/quadrille-${version}.pom"/>
    <patternset id="published" includes="*/pom.xml */target/*-${version}*.jar" excludes="benchmarks/ launcher*/ release/"/>
    <copy todir="${artifacts}">
      <fileset dir="${root}">
        <patternset refid="published"/>
      </fileset>
      <firstmatchmapper>
        <regexpmapper from="^(.+)/pom\.xml$$" to="\1/${version}/\1-${version}.pom" handledirsep="true"/>
        <regexpmapper from="^(.+)/target/(.+)$$" to="\1/${version}/\2" handledirsep="true"/>
      </firstmatchmapper>
    </copy>
  </target>

  <!-- Karaf installs a bundle marked as a dependency only if it has nothing of its own for the job. -->
  <target name="feature">
    <loadfile property="bundles" srcFile="${root}/distribution/target/bundles.txt">
      <filterchain>
        <tokenfilter>
          <containsregex pattern="^ +([^:]+):([^:]+):jar:([^:]+):.*"
                         replace="    &lt;bundle dependency=&quot;true&quot;>mvn:\1/\2/\3&lt;/bundle>"/>
          <replacestring from=" dependency=&quot;true&quot;>mvn:dev.quadrille/" to=">mvn:dev.quadrille/"/>
        </tokenfilter>
      </filterchain>
    </loadfile>
    <copy file="src/features.xml" tofile="${artifacts}/distribution/${version}/distribution-${version}-features.xml">
      <filterset>
        <filter token="version" value="${version}"/>
        <filter token="bundles" value="${bundles}"/>
      </filterset>
    </copy>
  </target>

  <target name="pack">
    <tarfileset id="scripts" dir="${stage}" prefix="${archive}" includes="bin/quadrille **/*.sh" filemode="755"/>
    <tarfileset id="others" dir="${stage}" prefix="${archive}" excludes="bin/quadrille **/*.sh"/>
    <delete>
      <fileset dir="target" includes="*.tar.gz *.zip"/>
    </delete>
    <tar destfile="target/${archive}.tar.gz" compression="gzip" longfile="posix">
      <tarfileset refid="scripts"/>
      <tarfileset refid="others"/>
    </tar>
    <zip destfile="target/${archive}.zip">
      <tarfileset refid="scripts"/>
      <tarfileset refid="others"/>
    </zip>
  </target>
</project>

name: changesite
description: Build a website from changelogs, and publish it on GitHub Pages.
branding:
  icon: book-open
  color: blue

inputs:
  config:
    description: The config file. By default changesite.yaml, if there is one.
    default: ""
  sources:
    description: Files, folders or git URLs, one a line. By default those of the config, or the changelog that is found.
    default: ""
  output:
    description: The folder to build into. By default a temporary one.
    default: ""
  base-url:
    description: The site's address. By default the one that GitHub Pages reports.
    default: ""
  previous:
    description: The folder or URL of the site whose links must keep working. By default the live site.
    default: ""
  token:
    description: The token for "github:" sources. By default the job's own, which reads only the job's repository and public ones.
    default: ""
  strict:
    description: Whether a warning fails the job. With "base", only a new one does.
    default: "false"
  base:
    description: A git ref, such as a pull request's target. The changes to the notes since then are checked first.
    default: ""
  require-note:
    description: With "base", whether a change that adds no note fails the job.
    default: "false"
  deploy:
    description: Whether to publish on GitHub Pages. With "false" the site is only built.
    default: "true"

outputs:
  path:
    description: The folder that holds the site.
    value: ${{ steps.build.outputs.path }}
  page-url:
    description: The address of the published site.
    value: ${{ steps.deploy.outputs.page_url }}

# Inputs reach the scripts only through env, so none is ever read as shell code.
runs:
  using: composite
  steps:
    - name: Set up Go
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false # its key would come from the caller's module, not from this one

    - name: Build changesite
      shell: bash
      env:
        GOWORK: "off"
      run: go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/changesite-bin/" ./cmd/changesite

    - name: Find the site's address
      id: pages
      if: inputs.deploy == 'true'
      uses: actions/configure-pages@v6

    - name: Build the site
      id: build
      shell: bash
      env:
        SITE_CONFIG: ${{ inputs.config }}
        SITE_SOURCES: ${{ inputs.sources }}
        SITE_OUTPUT: ${{ inputs.output }}
        SITE_BASE_URL: ${{ inputs.base-url }}
        SITE_PREVIOUS: ${{ inputs.previous }}
        SITE_STRICT: ${{ inputs.strict }}
        SITE_BASE: ${{ inputs.base }}
        SITE_REQUIRE_NOTE: ${{ inputs.require-note }}
        SITE_TOKEN: ${{ inputs.token }}
        JOB_TOKEN: ${{ github.token }}
        PAGES_URL: ${{ steps.pages.outputs.base_url }}
      run: |
        export GITHUB_TOKEN="${SITE_TOKEN:-${GITHUB_TOKEN:-$JOB_TOKEN}}"
        output="${SITE_OUTPUT:-$RUNNER_TEMP/changesite-site}"
        base_url="${SITE_BASE_URL:-$PAGES_URL}"
        live="${PAGES_URL:-$base_url}"
        if [[ "$live" == /* ]]; then live=; fi # a path alone does not say where the site is
        previous="${SITE_PREVIOUS:-$live}"

        input=()
        if [[ -n "$SITE_CONFIG" ]]; then input+=("--config=$SITE_CONFIG"); fi
        if [[ -n "$previous" ]]; then input+=("--previous=$previous"); fi
        input+=(--)
        while read -r source; do
          if [[ -n "$source" ]]; then input+=("$source"); fi
        done <<<"$SITE_SOURCES"

        build=(build "--output=$output")
        if [[ -n "$base_url" ]]; then build+=("--base-url=$base_url"); fi
        if [[ -n "$SITE_BASE" ]]; then
          "$RUNNER_TEMP/changesite-bin/changesite" check "--base=$SITE_BASE" --format=github \
            "--require-note=$SITE_REQUIRE_NOTE" "--strict=$SITE_STRICT" "${input[@]}"
        elif [[ "$SITE_STRICT" == true ]]; then
          build+=(--strict)
        fi
        "$RUNNER_TEMP/changesite-bin/changesite" "${build[@]}" "${input[@]}"
        echo "path=$output" >>"$GITHUB_OUTPUT"

    # A run keeps the artifacts of its earlier attempts, and deploy-pages fails on two of one name.
    - name: Upload the site
      if: inputs.deploy == 'true'
      uses: actions/upload-pages-artifact@v5
      with:
        name: github-pages-${{ github.run_attempt }}
        path: ${{ steps.build.outputs.path }}

    - name: Publish the site
      id: deploy
      if: inputs.deploy == 'true'
      uses: actions/deploy-pages@v5
      with:
        artifact_name: github-pages-${{ github.run_attempt }}

    # deploy-pages names a deployment after its commit, and Pages is reported to accept a second
    # one of the same name without serving it. A daily run would then change nothing, and pass.
    - name: Check that the new site is served
      if: inputs.deploy == 'true'
      shell: bash
      env:
        SITE_PATH: ${{ steps.build.outputs.path }}
        PAGE_URL: ${{ steps.deploy.outputs.page_url }}
      run: |
        manifest=changesite-manifest.json
        for attempt in {1..24}; do # Pages caches a file for ten minutes
          status=$(curl --silent --max-time 60 --output "$RUNNER_TEMP/$manifest" --write-out '%{http_code}' \
            "${PAGE_URL%/}/$manifest?attempt=$attempt") || true
          if [[ "$status" != 200 && "$status" != 404 ]]; then
            echo "::notice::Cannot read the site back (status $status), so it is not checked."
            exit 0
          fi
          if cmp --quiet "$RUNNER_TEMP/$manifest" "$SITE_PATH/$manifest"; then exit 0; fi
          sleep "${CHANGESITE_WAIT:-30}"
        done
        echo "::error::Pages still serves an earlier site. Push a new commit, or use 'changesite publish', which makes one each time."
        exit 1

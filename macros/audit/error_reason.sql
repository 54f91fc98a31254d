{% macro error_reason(code, message, job_type) -%}
    {#- A timeout is also worded as a cancellation, and the views call it `stopped` too. -#}
    case
        when {{ code }} = '1' or {{ message }} like 'Job execution was cancelled%' then 'stopped'
        when {{ message }} like 'Resources exceeded%' then 'resourcesExceeded'
        when {{ message }} like 'Exceeded rate limits%' then 'rateLimitExceeded'
        when {{ message }} like 'Query exceeded limit for bytes billed%' then 'bytesBilledLimitExceeded'
        when {{ message }} like 'Quota exceeded%' or {{ code }} = '8' then 'quotaExceeded'
        when {{ code }} in ('3', '11') then case when {{ job_type }} = 'QUERY' then 'invalidQuery' else 'invalid' end
        when {{ code }} = '4' then 'timeout'
        when {{ code }} = '5' then 'notFound'
        when {{ code }} = '6' then 'duplicate'
        when {{ code }} = '7' then 'accessDenied'
        when {{ code }} = '13' then 'internalError'
        when {{ code }} = '14' then 'backendError'
        else 'unknown'
    end
{%- endmacro %}
